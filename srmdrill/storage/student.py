"""A student's identity, the comparison of names, and file names derived from them."""

import ntpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
lazy from hashlib import blake2s

# The fields of Student that identify a person, most stable first.
IDENTIFIER_FIELDS = ("id", "email", "login", "lms_id")

_UNSAFE_CHARACTERS = re.compile(r"[^\w ,'’.()@\u0300-\u0dff-]+|\.{2,}")
_MAX_FILE_NAME_LENGTH = 50
# Letters that have no Unicode decomposition, and the marks that join the parts of a word.
_LETTER_FOLDS = str.maketrans("łøđðıħ", "loddih", "'`´ʼ") | str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD_SEPARATORS = re.compile(r"[\s,.;_\-‐–—()\"“”，、・]+")


class Student(NamedTuple):
    """Every field is text as the roster has it, and is empty if it is unknown."""

    # For display. It is the email or an ID if the source has no name.
    name: str
    # The institution's: SIS User ID, Student ID, ID number or OrgDefinedId.
    id: str = ""
    email: str = ""
    # Username or SIS Login ID.
    login: str = ""
    # The platform's own: Canvas's ID column, or Moodle's Identifier.
    lms_id: str = ""
    section: str = ""

    @property
    def primary_id(self) -> str:
        """The most stable identifier, or an empty string if only the name is known."""
        return self.id or self.email or self.login or self.lms_id

    @property
    def identity_key(self) -> str:
        """Differs between any two students of a roster or a problem file."""
        primary_id = self.primary_id.casefold()
        return f"id {primary_id}" if primary_id else f"name {normalize_name(self.name)}"

    @property
    def paper_key(self) -> str:
        """Seeds the student's paper. A name's accents, case and word order do not affect it."""
        return self.identity_key if self.primary_id else f"name {fold_name(self.name)}"

    def format_with_id(self) -> str:
        """The name, with the ID that distinguishes namesakes."""
        return (
            self.name if self.primary_id in ("", self.name) else f"{self.name} ({self.primary_id})"
        )

    def list_identifiers(self) -> list[tuple[str, str]]:
        """The name and case-folded value of each identifier field that is known."""
        values = ((field, getattr(self, field)) for field in IDENTIFIER_FIELDS)
        return [(field, value.casefold()) for field, value in values if value]


def normalize_name(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode normalization form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


def fold_name(name: str) -> str:
    """Also equal across accents, punctuation and word order, so two people may share it."""
    decomposed = unicodedata.normalize("NFKD", normalize_name(name).translate(_LETTER_FOLDS))
    words = _WORD_SEPARATORS.split(_ACCENTS.sub("", decomposed))
    return " ".join(sorted(filter(None, words))) or normalize_name(name)


def assign_labels(students: Sequence[Student], reserved_labels: Iterable[str] = ()) -> list[str]:
    """A unique label for each student: the name, followed for namesakes by the primary ID."""
    used_labels = set(map(normalize_name, reserved_labels))
    name_counts = Counter(normalize_name(student.name) for student in students)
    name_counts.update(used_labels)
    labels = []
    for student in students:
        has_namesake = student.primary_id and name_counts[normalize_name(student.name)] > 1
        label = stem = f"{student.name} ({student.primary_id})" if has_namesake else student.name
        suffix_number = 1
        while normalize_name(label) in used_labels:
            suffix_number += 1
            label = f"{stem} ({suffix_number})"
        used_labels.add(normalize_name(label))
        labels.append(label)
    return labels


def make_file_name(label: str) -> str:
    """Valid on every platform. A label that had to change gains a hash, so that none collide."""
    label = unicodedata.normalize("NFC", label)
    file_name = _UNSAFE_CHARACTERS.sub("_", label)[:_MAX_FILE_NAME_LENGTH].strip(" .-_")
    if file_name and file_name == label and not ntpath.isreserved(file_name):
        return file_name
    return f"{file_name.replace('.', '_') or 'student'}-{compute_short_hash(label)}"


def compute_short_hash(text: str) -> str:
    """Starts with a letter, so that no spreadsheet converts it to a number."""
    return "k" + blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()[:7]
