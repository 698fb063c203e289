"""A paper for each student."""

import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from pypdf import PdfReader

from srmdrill.classroom.export import class_papers
from srmdrill.storage.student import compute_short_hash, make_file_name
from tests.classroom.export.support import list_visible_files, read_papers, read_text, run_export
from tests.support import (
    CASES_DIRECTORY,
    PROJECT_DIRECTORY,
    fill_in_sheet,
    read_directory,
    run_srmdrill,
    write_file,
)

CANVAS_ROSTER = CASES_DIRECTORY / "class" / "roster-canvas.csv"
NAMES = ["Smith, Ada", "José Núñez", "../x", "O'Neil *Jr*", "#1", "$x$ costs $5", "CON", "李雷"]
NAMES += ["_x", "a/b", "a\\b", 'say "#x" [y]']


def export_roster(content, *options, directory="out", name="r.txt"):
    roster = write_file(name, content)
    return run_export("--roster", roster, "--seed", 1, "--count", 3, *options, directory=directory)


def test_any_name_is_safe(tmp_path):
    assert export_roster("\n".join(NAMES), "--count", 1, "--pdf").status == 0
    assert {path.name for path in tmp_path.iterdir()} == {"out", "r.txt"}
    assert len(list(Path("out/students").iterdir())) == len(NAMES)
    assert list(read_papers()) == NAMES
    for name in set(NAMES) - {"李雷"}:
        directory = Path("out/students", make_file_name(name))
        expected_files = {"worksheet.md", "worksheet.pdf", "answers.txt", "answers.xlsx"}
        assert list_visible_files(directory) == expected_files
        assert name in PdfReader(directory / "worksheet.pdf").pages[0].extract_text()
    assert run_srmdrill("grade", "out", "--json").json["missing"] == NAMES


def test_namesakes_have_their_own_papers_and_marks():
    run_export("--roster", CANVAS_ROSTER, "--seed", 1, "--count", 3)
    papers = read_papers()
    assert list(papers) == ["Marsh, Ivy", "Reed, Sam (S12)", "Reed, Sam (S14)", "Núñez, José"]
    assert papers["Reed, Sam (S12)"] != papers["Reed, Sam (S14)"]
    assert len({tuple(table["kind"] for table in paper) for paper in papers.values()}) == 1
    solved = run_srmdrill("solve", "out", "--json").json["problems"]
    fill_in_sheet(Path("out/students/Reed, Sam (S12)/answers.txt"), solved[3:5])
    fill_in_sheet(Path("out/students/Reed, Sam (S14)/answers.txt"), solved[6:9])
    students = run_srmdrill("grade", "out", "--json").json["students"]
    assert {student["id"]: student["score"] for student in students} == {"S12": 2, "S14": 3}


def test_a_paper_depends_on_the_identity_alone():
    names = [f"Person {number}" for number in range(40)]
    options = "--count", 1, "--kind", "concept", "--level", "easy"
    export_roster("\n".join(names[:30]), *options, directory="a")
    export_roster("\n".join(reversed(names)), *options, directory="b")
    assert read_papers("a").items() <= read_papers("b").items()


def test_students_with_the_same_problems_are_counted():
    assert "2 students have the same problems" in export_roster("Li Wang\nWang Li\nBo").stderr


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name\nJose Nunez", "name\nJosé Núñez"),
        ("name\nLukasz O'Neil", 'name\n"O’NEIL, Łukasz"'),
        ("name,email\nAda Byron,a@example.edu", "name,email\nAda King,A@example.edu"),
    ],
)
@pytest.mark.parametrize("directory", ["out", "other"])
def test_correcting_a_name_keeps_the_numbers(before, after, directory):
    export_roster(before, name="r.csv")
    (paper,) = read_papers().values()
    assert export_roster(after, "--force", name="r.csv", directory=directory).status == 0
    ((label, new_paper),) = read_papers(directory).items()
    assert new_paper == paper
    assert [path.name for path in Path(directory, "students").iterdir()] == [label]


def test_a_roster_that_gains_ids_keeps_the_papers():
    export_roster("Ada\nBo")
    before = read_papers()
    export_roster("Student ID,Name\n1,Cy\n2,Bo\n3,Ada", "--force", name="r.csv")
    assert before.items() < read_papers().items() and len(read_papers()) == 3
    assert "id: 3" in read_text("out/students/Ada/answers.txt")


def test_a_roster_of_the_latecomer_alone_removes_no_paper():
    export_roster("Ada\nBo")
    write_file("out/students/Bo/worksheet.md", "1: 2/3")
    before = read_directory("out/students") | read_directory("out/solutions")
    result = export_roster("Cy", "--force")
    assert "kept 2 papers" in result.stderr and list(read_papers()) == ["Ada", "Bo", "Cy"]
    after = read_directory("out/students") | read_directory("out/solutions")
    assert before.items() < after.items()


def test_latecomers_get_the_saved_options():
    options = "--convention", "islr", "--penalty", "ridge", "--level", "hard", "--choices"
    options += "--kind", "orthogonal", "--title", 'Week "3"', "--figures", "--pdf", "--count", 2
    export_roster("Ada\nBo", *options, directory="whole")
    export_roster("Ada", *options)
    result = run_export("--add-students", write_file("late.txt", "ADA\nBo"))
    assert "Wrote 1 paper of 2 problems" in result.stdout
    assert read_directory("out").keys() == read_directory("whole").keys()
    for name in list_visible_files("out"):
        assert Path("out", name).read_bytes() == Path("whole", name).read_bytes(), name
    assert "already has a paper" in run_export("--add-students", "late.txt").stdout


def test_a_late_namesake_changes_no_other_file():
    run_export("--roster", CANVAS_ROSTER, "--count", 1)
    write_file("out/students/Marsh, Ivy/answers.txt", "1: 0")
    before = read_directory("out/students")
    late = write_file("late.csv", 'Student,SIS User ID\n"Marsh, Ivy",S20')
    assert run_export("--add-students", late).status == 0
    assert before.items() < read_directory("out/students").items()
    assert list(read_papers())[-1] == "Marsh, Ivy (S20)"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name\nSam Reed", "Reed, Sam (S12) or Reed, Sam (S14)"),
        ("Student ID,Name\nS11,Cy Young", "has an ID of “Marsh, Ivy (S11)”"),
    ],
)
def test_a_latecomer_is_never_taken_for_another_student(content, cause):
    run_export("--roster", CANVAS_ROSTER, "--count", 1)
    before = read_directory("out")
    result = run_export("--add-students", write_file("late.csv", content))
    assert result.status == 1 and cause in result.stderr and read_directory("out") == before


def test_add_students_needs_a_class_set_with_saved_options():
    late = write_file("late.txt", "Cy")
    assert "not a class set" in run_export("--add-students", late).stderr
    assert not Path("out").exists()
    assert run_export("--add-students", late, "--seed", 0).status == 2
    shutil.copytree(PROJECT_DIRECTORY / "tests/released/format-1/class", "released")
    assert "no valid record" in run_export("--add-students", late, directory="released").stderr
    export_roster("Ada")
    text = read_text("out/problems.toml")
    for value in ("0", "'x'", "3\nkind = 7", "3\nlevel = 'x'", "3\ntopic = [[1]]"):
        write_file("out/problems.toml", text.replace("count = 3", f"count = {value}"))
        assert "no valid record" in run_export("--add-students", late).stderr


def test_the_class_pdf_has_the_name_on_every_page():
    run_export("--roster", CANVAS_ROSTER, "--seed", 1, "--count", 6, "--pdf")
    headers = [
        page.extract_text().split(" · ")[0] for page in PdfReader("out/worksheets.pdf").pages
    ]
    expected = ["Marsh, Ivy (S11)", "Reed, Sam (S12)", "Reed, Sam (S14)", "Núñez, José (S15)"]
    assert list(dict.fromkeys(headers)) == expected
    assert all(2 <= headers.count(name) <= 4 for name in expected)


def test_a_set_id_stands_for_the_same_problems_in_every_release():
    """If a sampler changes, set _SAMPLER_VERSION in exporter.py, and then update this hash."""
    write_file("roster.txt", "Ada")
    run_srmdrill(*"export out --roster roster.txt --topic all --count 100 --seed 1".split())
    _, _, tables = Path("out/problems.toml").read_text(encoding="utf-8").partition("\n")
    assert compute_short_hash(tables) == "k7bc9b27"


def test_spawned_workers_write_the_same_files():
    export_roster("Ada\nBo\nCy", directory="serial")
    with (
        patch.object(class_papers, "_POOL", class_papers._PoolSizes(1, 2, 1)),
        patch("srmdrill.classroom.worker_pool._is_fork_safe", return_value=False),
    ):
        assert export_roster("Ada\nBo\nCy").status == 0
    assert read_directory("out") == read_directory("serial")
