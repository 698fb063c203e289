"""Shared by the tests of `grade`."""

import csv
import zipfile

import openpyxl

from tests.support import CASES_DIRECTORY, run_srmdrill

CLASS_DIRECTORY = CASES_DIRECTORY / "class"
# Two problems, whose final answers are 2 and 0.5.
QUIZ = CLASS_DIRECTORY / "problems.toml"
CANVAS_ROSTER = CLASS_DIRECTORY / "roster-canvas.csv"


def grade_quiz(*arguments):
    return run_srmdrill("grade", *arguments, "--problems", QUIZ, "--json")


def grade_cases(*arguments):
    return run_srmdrill("grade", *arguments, "--problems", CASES_DIRECTORY / "problems.toml")


def get_scores(result):
    """By ID where there is one, and otherwise by name."""
    students = result.json["students"]
    scores = {student.get("id", student["name"]): student["score"] for student in students}
    assert len(scores) == len(students)
    return scores


def get_answered_parts(result, student_index=0):
    return {
        (problem["id"], part["part"]): part
        for problem in result.json["students"][student_index]["problems"]
        for part in problem["parts"]
        if part["verdict"] != "blank"
    }


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_zip(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member_name, content in members.items():
            archive.writestr(zipfile.ZipInfo(member_name), content, zipfile.ZIP_DEFLATED, 1)
    return name


def write_xlsx(rows, name="a.xlsx", **cells):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    for reference, value in cells.items():
        workbook.active[reference] = value
    workbook.save(name)
    return name
