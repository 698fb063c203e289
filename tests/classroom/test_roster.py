from pathlib import Path

import openpyxl
import pytest

from srmdrill.classroom.roster import read_roster
from srmdrill.errors import InputError
from srmdrill.storage.student import Student
from tests.support import CASES_DIRECTORY, load_cases, run_srmdrill, write_file

ADA, BO = Student("Ada King"), Student("Bo Lund")


@pytest.mark.parametrize("case", [c for c in load_cases("class/expected.json") if "papers" in c])
def test_each_student_of_a_platform_roster_gets_a_paper(case):
    roster = CASES_DIRECTORY / "class" / case["roster"]
    assert run_srmdrill("export", "out", "--roster", roster, "--count", 1).status == 0
    assert len(list(Path("out/students").iterdir())) == case["papers"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("r.txt", "\ufeff Ada  King\t\r\n\r\nBo Lund\nTotal enrolled: 2", [ADA, BO]),
        ("r.txt", "STAT 1, fall\n\nName\nAda King\nBo Lund", [ADA, BO]),
        ("r.txt", "Student 1\nStudent 2", [Student("Student 1"), Student("Student 2")]),
        ("r.txt", "Ada King <a@example.edu>;", [ADA._replace(email="a@example.edu")]),
        ("r.csv", "Name,Student ID\nAda King,120.0", [ADA._replace(id="120")]),
        ("r.csv", "Name,Student ID\nAda King,12.05", [ADA._replace(id="12.05")]),
        ("r.txt", "Class list\nFirst name\tSurname\nAda\tKing", [ADA]),
        ("r.csv", "Students,\nName,Year\nAda King,1\n,\nName,Year\nBo Lund,2", [ADA, BO]),
        ("r.csv", "Name;Year\nKing, Ada;1\nTotal enrolled: 1", [Student("King, Ada")]),
        (
            "r.csv",
            "First name,Last name,ID number,Email address\nAda,King,007,a@example.edu",
            [ADA._replace(id="007", email="a@example.edu")],
        ),
        (
            "r.csv",
            "OrgDefinedId,Username,Last Name,First Name\n#7,#aking,King,Ada",
            [ADA._replace(id="7", login="aking")],
        ),
        (
            "r.csv",
            "Identifier,Full name,Status\nParticipant 31,Ada King,No submission",
            [ADA._replace(lms_id="Participant 31")],
        ),
        ("r.txt", "```\nAda King\n-----\nBo Lund\n```", [ADA, BO]),
        (
            "r.csv",
            "Student,ID,SIS Login ID,Quiz\n,,,Manual Posting (hidden)\nAda King,5,aking,1",
            [ADA._replace(login="aking", lms_id="5")],
        ),
        ("r.csv", "Email\na@example.edu", [Student("a@example.edu", email="a@example.edu")]),
    ],
)
def test_roster_formats(name, content, expected):
    assert read_roster(write_file(name, content)) == expected


def test_a_student_on_two_worksheets_counts_once_and_a_hidden_one_is_ignored():
    workbook = openpyxl.Workbook()
    for title, row in (("A", ["Ada King", 1]), ("B", ["Ada King", 1]), ("Old", ["Bo Lund", 2])):
        sheet = workbook.create_sheet(title)
        sheet.append(["Name", "Student ID"])
        sheet.append(row)
    sheet.sheet_state = "hidden"
    workbook.save("r.xlsx")
    assert read_roster(Path("r.xlsx")) == [ADA._replace(id="1")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.txt", "Ada\nBo\n ada ", "duplicate, at line 1 and line 3"),
        ("r.csv", "Class 3\nname\nAda\nAda", "duplicate, at row 3 and row 4"),
        ("r.csv", "name,email\nAda,a@example.edu\nBo,A@example.edu", "“A@example.edu” is a dup"),
        ("r.csv", "name,email\nAda,a@example.edu\nAda,", "“Ada” is a duplicate"),
        ("r.csv", "year,grade\n1,a", "no column is headed name"),
        ("r.csv", "Student 1\nStudent 2", "no column is headed name"),
        ("r.txt", "Ada\t1\nBo\t2", "no column is headed name"),
        ("r.txt", "Name,Email\nAda,a@example.edu", "Rename the file to .csv"),
        ("r.csv", "id,name\n1,Smith, Ada\n2,Bo\n3,Cy", "row 2: more cells"),
        ("r.csv", "name,year\n,2", "row 2: no name or ID"),
        ("r.txt", "\n", "no names"),
        ("r.txt", "x" * 201, "limit of 200 characters"),
    ],
)
def test_an_invalid_roster_is_refused(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(write_file(name, content))
