import os
import time
from pathlib import Path

import pytest

from tests.classroom.grading_support import (
    CANVAS_ROSTER,
    get_answered_parts,
    get_scores,
    grade_quiz,
    read_csv,
    write_zip,
)
from tests.support import run_srmdrill, write_file

FULL, HALF = "1: 2\n2: 0.5\n", "1: 2\n2: 9\n"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Name,Surname,1\nJohn,Smith,2\nJohn,Brown,9", {"John Smith": 1, "John Brown": 0}),
        ("Name,Email,1\nKim Lund,a@x.edu,2\nKim Lund,b@x.edu,9", {"a@x.edu": 1, "b@x.edu": 0}),
        ("Student ID,problem,answer\n17,1,2\n18,1,9\n17,2,0.5", {"17": 2, "18": 0}),
        ("OrgDefinedId,Username,Q1\n#17,#kl,2\n#18,#bo,9", {"17": 1, "18": 0}),
        ("Name,1\nSam Reed,2\nSam Reed,9", None),
        ("Timestamp,Name,1\n9:00,Wei Li,2\n9:05,Li Wei,9", {"Wei Li": 1, "Li Wei": 0}),
    ],
)
def test_students_stay_apart(content, expected):
    result = grade_quiz(write_file("a.csv", content))
    assert [student["score"] for student in result.json["students"]][1:] == [0]
    assert expected is None or get_scores(result) == expected


@pytest.mark.parametrize(
    ("heading", "value", "expected_id"),
    [
        *(("Name", name, "S15") for name in ("José Núñez", '"Nunez, Jose"', "NUNEZ JOSE", "S15")),
        ("Name", "Sam Reed (S14)", "S14"),
        ("Name,Student ID", "Sam Reed,s14", "S14"),
        ("Name,Student ID", "Pepe,S15", "S15"),
        ("Email", "sreed2@example.edu", "S14"),
        ("Student ID", "sreed1", "S12"),
    ],
)
def test_unique_match(heading, value, expected_id):
    result = grade_quiz(write_file("a.csv", f"{heading},1\n{value},2"), "--roster", CANVAS_ROSTER)
    assert (result.status, get_scores(result)) == (0, {expected_id: 1})
    assert len(result.json["missing"]) == 3


@pytest.mark.parametrize(
    ("row", "candidate_ids"),
    [
        ("Sam Reed,", ["S12", "S14"]),
        ("Ivy Marshall,", ["S11"]),
        ("Ivy Marsh,S15", ["S15", "S11"]),
        ("Ivy Marsh,S99", ["S11"]),
        ("Zed,", []),
    ],
)
def test_doubtful_match_is_listed_and_left_blank(row, candidate_ids):
    write_file("a.csv", f"Name,Student ID,1\n{row},2")
    result = grade_quiz("a.csv", "--roster", CANVAS_ROSTER, "--csv", "g.csv")
    (unmatched,) = result.json["unmatched"]
    assert [candidate[-4:-1] for candidate in unmatched["candidates"]] == candidate_ids
    assert result.status == 1 and "a.csv, row 2" in result.stderr
    assert all(id in result.stderr for id in candidate_ids)
    assert [row["Score"] for row in read_csv("g.csv")] == [""] * 4


def test_leading_zeros_of_an_id_do_not_matter():
    roster = write_file("r.csv", "Name,Student ID\nAda,0042")
    result = grade_quiz(write_file("a.csv", "Student ID,1\n42,2"), "--roster", roster)
    assert get_scores(result) == {"0042": 1}


def test_unknown_names_take_linear_time():
    roster = write_file("r.txt", "\n".join(f"Enrolled Student {n}" for n in range(2000)))
    write_file("a.csv", "name,1\n" + "\n".join(f"Other Student x{n},2" for n in range(5000)))
    start_time = time.process_time()
    result = grade_quiz("a.csv", "--roster", roster)
    assert time.process_time() - start_time < 5
    assert len(result.json["unmatched"]) == 5000 and len(result.stderr.splitlines()) < 110


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("1/5/2027 9:10:00", "1/5/2027 10:00:00"),
        ("9/30/2026 23:00", "10/1/2026 8:00"),
        ("30/9/2026 23:00", "1/10/2026 8:00"),
        ("09.10.2026 23:00", "02.11.2026 8:00"),
        ("2027/01/05 11:10:00 AM GMT-5", "2027/01/05 1:10:00 PM GMT-5"),
        ("9 January 2027 9:00 AM", "10 January 2027 8:00 AM"),
    ],
)
def test_latest_row_counts_in_either_order(earlier, later):
    rows = [f"{earlier},Ada,2,9", f"{later},ada,2,0.5"]
    for ordered in (rows, rows[::-1]):
        result = grade_quiz(write_file("a.csv", "\n".join(["Timestamp,Name,1,2", *ordered])))
        assert list(get_scores(result).values()) == [2]
        assert "latest submission counts" in result.json["students"][0]["notes"][0]


def test_resubmission_replaces_the_working_too():
    write_file("class/answers.txt", "name: Ada\n1 threshold: 7\n1: 9\n2: 0.5")
    write_file("class/answers-1.txt", "name: Ada\n1: 2")
    result = run_srmdrill("grade", "class", "--problems", CANVAS_ROSTER.with_name("problems.toml"))
    assert "Ada: 2 out of 2" in result.text
    assert "answers-1.txt replaces class/answers.txt" in result.text and "problem 2" in result.text


def test_long_table_replaces_single_parts():
    rows = "9:00,Ada,1,t,0.2\n9:01,Ada,1,,9\n9:02,Ada,1,,2"
    result = grade_quiz(write_file("a.csv", f"Timestamp,Name,problem,part,answer\n{rows}"))
    assert [part["verdict"] for part in get_answered_parts(result).values()] == ["correct"] * 2


def test_modification_time_decides_only_if_clearly_later():
    files = write_file("a.txt", f"name: Ada\n{FULL}"), write_file("b.txt", f"name: Ada\n{HALF}")
    message = get_answered_parts(grade_quiz(*files))["2", "beta"]["message"]
    assert "a.txt" in message and "b.txt" in message
    os.utime("b.txt", (1e9, 1e9))
    assert get_scores(grade_quiz(*files)) == {"Ada": 2}


@pytest.mark.parametrize("is_class_set", [True, False])
def test_sheet_with_another_students_name(is_class_set):
    problem = 'kind = "orthogonal"\nz = [2.6]\nlambda = 0.4\nalpha = 0.5\nid = 1\n'
    owners = ['student = "Ada"\n', 'student = "Bo"\n'] if is_class_set else [""]
    write_file(
        "c/problems.toml", "format = 1\n" + "".join(f"[[problem]]\n{problem}{o}" for o in owners)
    )
    paths = [
        write_file(f"c/students/{n}/answers.txt", f"name: Ada\n1: {r}")
        for n, r in (("Ada", 2), ("Bo", 9))
    ]
    result = run_srmdrill("grade", "c", "--json")
    assert (result.status, get_scores(result)) == (1, {"Ada": 1})
    assert all(str(path) in result.stderr for path in paths)


DOWNLOADS = {
    "canvas": {
        "reedsam_12_501_answers.txt": f"name: Sam Reed\n{HALF}",
        "reedsam_14_502_answers.txt": f"name: Sam Reed\n{HALF}",
        "reedsam_LATE_14_610_answers-1.txt": FULL,
        "nunezjose_15_503_mine.md": f"name: Pepe\n{FULL}",
    },
    "moodle": {
        "Ivy Marsh_701_assignsubmission_file_/answers.txt": HALF,
        "José Núñez_702_assignsubmission_file/answers.txt": FULL,
    },
    "blackboard": {
        "Week 3_sreed2_attempt_2027-01-06-09-00-00_a.txt": FULL,
        "Week 3_sreed2_attempt_2027-01-05-09-00-00_b.txt": HALF,
        "Week 3_imarsh_attempt_2027-01-05-09-00-00.txt": (
            f"Name: Ivy Marsh (imarsh)\n\nSubmission Field:\n{HALF}\nComments:\nNone.\n"
        ),
    },
}


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("canvas", {"S12": 1, "S14": 2, "S15": 2}),
        ("moodle", {"S11": 1, "S15": 2}),
        ("blackboard", {"S11": 1, "S14": 2}),
    ],
)
def test_downloads(platform, expected):
    for name, content in DOWNLOADS[platform].items():
        write_file(Path("unpacked", name), content)
    for source in ("unpacked", write_zip("submissions.zip", DOWNLOADS[platform])):
        result = grade_quiz(source, "--roster", CANVAS_ROSTER)
        assert (result.status, get_scores(result)) == (0, expected)
        assert sorted(get_scores(grade_quiz(source)).values()) == sorted(expected.values())


def test_uploader_cannot_submit_for_another_student():
    members = {"marshivy_11_1_a.txt": FULL, "nunezjose_15_2_a.txt": f"name: Ivy Marsh\n{HALF}"}
    result = grade_quiz(write_zip("s.zip", members), "--roster", CANVAS_ROSTER)
    assert (result.status, get_scores(result)) == (1, {"S11": 2})
    assert get_scores(grade_quiz("s.zip")) == {"11": 2, "15": 1}


def test_file_names_that_only_resemble_canvas_do_not_merge_students():
    files = write_file("hw_3_2027_ada.txt", FULL), write_file("hw_3_2027_bo.txt", HALF)
    assert list(get_scores(grade_quiz(*files)).values()) == [2, 1]
    files = [write_file(f"q_3_{n}_a.txt", f"name: Student {'AB'[n - 1]}\n{FULL}") for n in (1, 2)]
    assert [s["name"] for s in grade_quiz(*files).json["students"]] == ["Student A", "Student B"]


def test_blackboard_receipt_names_an_unnamed_sheet():
    stem = "Week 3_im_attempt_2027-01-05-09-00-00"
    write_zip("s.zip", {f"{stem}.txt": "Name: Ivy Marsh (im)\n", f"{stem}_a.txt": FULL})
    result = grade_quiz("s.zip", "--roster", write_file("r.txt", "Ivy Marsh\nBen Okoro"))
    assert get_scores(result) == {"Ivy Marsh": 2}


def test_unnamed_sheet_is_matched_by_its_path():
    files = write_file("in/ivy_marsh.txt", FULL), write_file("in/jnunez/answers.txt", HALF)
    assert get_scores(grade_quiz(*files, "--roster", CANVAS_ROSTER)) == {"S11": 2, "S15": 1}
