"""Writes a feedback file for each student, and keeps any that the tutor has edited."""

from collections.abc import Mapping
from hashlib import sha256

from srmdrill.classroom.reports.documents import write_explanation
from srmdrill.classroom.reports.results import GradedPaper
from srmdrill.classroom.submissions.collection import FEEDBACK_MARKER
from srmdrill.classroom.submissions.diagnostics import Diagnostics
from srmdrill.rendering.markdown import render_markdown
from srmdrill.storage.owned_files import FileState, Transaction
from srmdrill.storage.student import make_file_name
lazy from srmdrill.rendering.pdf import render_pdf


def render_feedback(paper: GradedPaper, has_pdf: bool) -> dict[str, bytes]:
    """By file name. An absentee gets no PDF."""
    label, blocks = paper.record.label, write_explanation(paper)
    stem = make_file_name(label)
    files = {f"{stem}.md": FEEDBACK_MARKER + render_markdown(blocks).encode()}
    if has_pdf and paper.score is not None:
        files[f"{stem}.pdf"] = render_pdf(blocks, label)
    return files


def stage_feedback(
    files: Mapping[str, bytes],
    has_score: bool,
    transaction: Transaction,
    diagnostics: Diagnostics,
) -> None:
    for name, content in files.items():
        state, path = transaction.get_state(name), transaction.directory / name
        # The student's answers may only be absent from this run.
        if state is not FileState.MISSING and not has_score:
            continue
        if state in (FileState.MISSING, FileState.UNCHANGED):
            transaction.write_file(name, content)
        elif state is FileState.MODIFIED and _is_as_recorded(transaction, name, content):
            diagnostics.notes.append(f"{path}: kept as edited. Its marks have not changed.")
        else:
            cause = "edited" if state is FileState.MODIFIED else "not written by this srmdrill"
            diagnostics.errors.append(
                f"{path}: {cause}, so it was kept and may be out of date. Move it to have it "
                "written again, and put comments in adjustments.csv."
            )


def _is_as_recorded(transaction: Transaction, name: str, content: bytes) -> bool:
    """Whether `content` is what was written as `name` before the tutor edited it."""
    return transaction.manifest.get(name) == sha256(content).hexdigest()
