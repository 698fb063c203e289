"""Readers of the two quiz formats, which mark a response as the platform does."""

import html
import io
import re
import zipfile
from fractions import Fraction
from functools import cache
from xml.etree import ElementTree

from srmdrill.classroom.quizzes.quiz import Quiz, build_pools
from srmdrill.generation.registry import build_problem, list_kind_names
from tests.support import generate_paper

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE(?:_V)?):([^}]*)\}")
ALTERNATIVE = re.compile(r"(?:=|%(\d+)%)(.+?)(?:(?<!&)#(.*))?")


@cache
def sample_every_kind():
    return [generate_paper(kind, count=1, level="medium")[0] for kind in list_kind_names()]


def build_custom_problem(key, wrong="a + 1000", stem="Let a be {a}.", rule="Copy it.", **keys):
    question = {
        "stem": stem,
        "misconceptions": {"slip": {"name": "Slip", "rule": rule}},
        "step": [{"formula": "b = a", "prompt": "Find b.", "misconceptions": {"slip": wrong}}],
    }
    table = {"kind": "custom", "question": question, "values": {"a": key}, **keys}
    return build_problem("1", table)


def build_quiz(problems, title="Quiz", instructions=""):
    return Quiz(title, "k1", instructions, build_pools([problems], 1))


def extract_text(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def list_moodle_questions(content):
    questions = ElementTree.fromstring(content)
    return [q for q in questions if q.get("type") in ("cloze", "multichoice")]


def read_gaps(question):
    """The weight of each gap, and its alternatives as (percent, answer, feedback)."""
    return [
        (
            int(weight),
            [
                (int(percent or 100), *[extract_text(html.unescape(text)) for text in texts])
                for alternative in body.split("~")
                for percent, *texts in [ALTERNATIVE.fullmatch(alternative).groups("")]
            ],
        )
        for weight, _, body in GAP.findall(question.findtext("questiontext/text"))
    ]


def mark_numeric_gap(alternatives, value):
    for percent, answer, feedback in alternatives:
        assert re.fullmatch(r"-?[\d.]+:[\d.]+", answer, re.ASCII)
        center, radius = map(Fraction, answer.split(":"))
        if abs(Fraction(str(value)) - center) <= radius:
            return percent, feedback
    return 0, ""


def read_canvas_package(content):
    """Returns the files by name, and the assessment."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    paths = [element.get("href") for element in manifest.findall(".//{*}file")]
    assert {*paths, "imsmanifest.xml"} == files.keys()
    return files, ElementTree.fromstring(files[paths[0]])


def is_credited_by_canvas(item, value):
    bounds = zip(item.findall(".//{*}vargte"), item.findall(".//{*}varlte"), strict=True)
    number = Fraction(str(value))
    return any(Fraction(low.text) <= number <= Fraction(high.text) for low, high in bounds)
