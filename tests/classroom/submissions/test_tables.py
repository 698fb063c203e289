import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.classroom.grading_support import (
    CLASS_DIRECTORY,
    get_answered_parts,
    get_scores,
    grade_cases,
    grade_quiz,
    write_xlsx,
    write_zip,
)
from tests.support import CASES_DIRECTORY, load_cases, run_srmdrill, write_file

ANSWERS = CASES_DIRECTORY / "answers"
ROWS = list(csv.reader(io.StringIO((ANSWERS / "long.csv").read_text(encoding="utf-8"))))


def grade_json(*files):
    return grade_cases(*files, "--json")


@pytest.fixture(scope="module")
def clean_report():
    return grade_json(ANSWERS / "long.csv").json


@pytest.mark.parametrize(
    "case", [c for c in load_cases("class/expected.json") if "grade" in c], ids=lambda c: c["grade"]
)
def test_class_cases(case):
    roster = ["--roster", CLASS_DIRECTORY / case["roster"]] if "roster" in case else []
    result = run_srmdrill("grade", CLASS_DIRECTORY / case["grade"], *roster, "--json")
    assert (result.status, sorted(get_scores(result).values())) == (0, case["scores"])
    assert "not graded" not in result.stderr


def test_clean_file(clean_report):
    scores = [(s["name"], s["score"], s["out_of"]) for s in clean_report["students"]]
    assert scores == [("José Núñez", 3, 18), ("Søren Müller", 2, 18)]
    assert clean_report["students"][0]["problems"][0]["parts"][0] == {
        "part": "threshold",
        "read": "1/5",
        "verdict": "correct",
        "mistakes": [],
        "message": "",
    }


@pytest.mark.parametrize("name", ["long-european.csv", "long-utf16.tsv", "wide.csv"])
def test_other_formats_grade_alike(name, clean_report):
    assert grade_json(ANSWERS / name).json == clean_report


def test_typed_sheet_grades_alike(clean_report):
    assert grade_json(ANSWERS / "typed.txt").json["students"] == clean_report["students"][:1]


def test_ignored_columns_are_listed():
    assert (
        "ignored the columns: Mood." in grade_quiz(write_file("a.csv", "name,Mood,1\nA,ok,2")).text
    )


def test_date_affects_one_part():
    parts = get_answered_parts(grade_json(ANSWERS / "excel-date.csv"))
    assert parts["3", "candidate"]["verdict"] == "unreadable"
    assert "date" in parts["3", "candidate"]["message"]
    assert parts["4", "beta"]["verdict"] == "correct"


def test_unquoted_vector_is_joined():
    parts = get_answered_parts(grade_json(ANSWERS / "unquoted-vector.csv"))
    assert parts["3", "beta"]["read"] == ["2/3", "0"]
    parts = get_answered_parts(
        grade_json(write_file("a.csv", "problem,answer\n4,-0,5\n1,5/6,1/12"))
    )
    assert parts["4", "beta"]["read"] == ["-1/2"]


def test_ambiguous_split_is_unreadable():
    parts = get_answered_parts(grade_json(write_file("a.csv", "name,1,4\nAda,5/6,1/12,-0.5")))
    assert {part["verdict"] for part in parts.values()} == {"unreadable"}
    assert "split" in parts["4", "beta"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("delimiter", "ending"), [(",", "\r"), (";", "\r\n"), ("\t", "\n")])
def test_any_dialect_with_irregular_layout(encoding, delimiter, ending, clean_report):
    rows = [["Quiz 3, week 2"], [], [f" {name.upper()} " for name in reversed(ROWS[0])]]
    for row in ROWS[1:]:
        rows += [[f"{cell} " for cell in reversed(row)], [""] * 4]
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter, lineterminator=ending).writerows(rows)
    assert grade_json(write_file("a.CSV", content.getvalue().encode(encoding))).json == clean_report


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Michał Wałęsa", "cp1250"), ("Иван", "cp1251")]
)
def test_other_code_page_is_refused_by_name(name, encoding):
    result = grade_quiz(write_file("a.csv", f"name,1\n{name},2\n".encode(encoding)))
    assert result.status == 1 and "a.csv: not text in UTF-8" in result.stderr


@pytest.mark.parametrize("mark", "'~`")
def test_only_double_quote_is_a_quote(mark):
    rows = ["name;1;2;3", 'O{}A;1, 3;"b1=2; b2=0";(5/6, 1/12)', "O{}B;1, 3;5/6,1/12,0;"]
    result = grade_json(write_file("a.csv", "\r\n".join(row.format(mark) for row in rows)))
    assert list(get_scores(result)) == [f"O{mark}A", f"O{mark}B"]


@pytest.mark.parametrize("delimiter", ";\t")
def test_commas_in_cells_do_not_decide_delimiter(delimiter):
    result = grade_json(write_file("a.csv", f"name{delimiter}3\nSmith, Ada{delimiter}2/3, 0\n"))
    assert get_scores(result) == {"Smith, Ada": 1}


@pytest.mark.parametrize("rest", ["Bo,8,1\n", 'Bo,8,1\nCy,1,"(5/6, 1/12)"\n'])
def test_unclosed_quote_is_refused(rest):
    result = grade_json(write_file("a.csv", f'student,problem,answer\nAda,1,"(5/6, 0)\n{rest}'))
    assert result.status == 1 and 'row 2: a " is not closed' in result.stderr


def test_nul_byte_is_refused():
    assert "not text" in grade_json(write_file("a.csv", "student,problem,answer\nA\0da,8,1\n")).text


def test_total_row_is_no_student_and_any_digits_name_a_problem():
    result = grade_json(
        write_file("a.csv", "student,problem,answer\nAda,８,1\nBo,8,\nTotal,160,\n")
    )
    assert get_scores(result) == {"Ada": 1, "Bo": 0}


@pytest.mark.parametrize(
    "content",
    [
        "Name,1. Find the estimate,2. Find the estimate\nIvy,2,0.5",
        "name,id,88101: Problem 1,1.0,88102: Problem 2,2\nIvy,,2,0.0,0.5,0.0",
        "name,sis_id,88101: 3 predictors are…,1.0,88102: An actuary…,1.0\nIvy,,2,0.0,0.5,0.0",
        "Name,Your answer to problem 1,Question 2 (5 points)\nIvy,2,0.5",
        "Timestamp,Name,Find the first estimate.,Find the second.\n9:00,Ivy,2,0.5",
        "Name,Question 1,Response 1,Right answer 1,Response 2\nIvy,Find it,2,9,0.5",
        "ID,Start time,Email,Name,Name2,Q1,Points - Q1,Q2\n7,,anonymous,,Ivy,2,0,0.5",
        "Name,Q1,Q1 [Score],Q1 [Feedback],Q2\nIvy,2,0 / 1,,0.5",
        "Name,1. Find the threshold,1. Find the estimate,2 β̂\nIvy,0.2,2,0.5",
        "name,7001:\xa0Problem\xa01,1.0,7002: Problem 2,1\nIvy,2,0,0.5,0\n```",
        "Name,1.0,2.0\nIvy,2,0.5\nAverage,2,0.5",
        "name:,Ivy\n\nproblem,part,answer\n1,b,2\n2,,0.5",
    ],
)
def test_headings(content):
    result = grade_quiz(write_file("a.csv", content), "--explain")
    assert get_scores(result) == {"Ivy": 2} and "not graded" not in result.stderr
    assert {part["verdict"] for part in get_answered_parts(result).values()} == {"correct"}


def test_tab_separated_txt_is_a_table():
    result = grade_quiz(write_file("a.txt", "Name\tQ1\tQ2\nIvy\t2\t0.5\nBen\t2\t1\n"))
    assert get_scores(result) == {"Ivy": 2, "Ben": 1}


@pytest.mark.parametrize("heading", ["1 treshold", "3", "1.2"])
def test_unknown_column_is_reported(heading):
    result = grade_quiz(write_file("a.csv", f"Name,2,{heading}\nIvy,0.5,2"))
    assert get_scores(result) == {"Ivy": 1} and "cell C2" in result.stderr


def test_xlsx(clean_report):
    rows = [[s, int(p), part, -0.5 if a == "-0.5" else a] for s, p, part, a in ROWS[1:]]
    assert grade_json(write_xlsx([[], ROWS[0], *rows])).json == clean_report


def test_converted_cells():
    rows = [
        ["Name", "3 candidate", "3 zero", 8, "7 candidate"],
        ["Ada", datetime.date(2026, 2, 3), True, 1, 7 / 12],
    ]
    parts = get_answered_parts(grade_json(write_xlsx(rows)))
    assert "Cell B2 holds a date" in parts.pop(("3", "candidate"))["message"]
    assert [part["verdict"] for part in parts.values()] == ["correct"] * 3


@pytest.mark.parametrize("typed", ["0.130", "0.1304", "0.1", "0.00001", "130"])
def test_number_cell_has_same_verdict_as_text(typed):
    problem = 'kind = "orthogonal"\nz = ["3/23"]\nlambda = 0\nalpha = 1'
    write_file("problems.toml", f"format = 1\n[[problem]]\n{problem}")
    write_xlsx([["Name", "1"], ["Number", float(typed)], ["Text", typed]])
    scores = get_scores(run_srmdrill("grade", "a.xlsx", "--json"))
    assert scores["Number"] == scores["Text"] == (typed.startswith("0.13"))


@pytest.mark.parametrize(("value", "cause"), [("#NAME?", "error"), ("=4/2", "formula")])
def test_cell_without_value_is_unreadable(value, cause):
    parts = get_answered_parts(grade_quiz(write_xlsx([["Name", "2", "1"], ["Ada", 0.5, value]])))
    assert (parts["1", "beta"]["verdict"], parts["2", "beta"]["verdict"]) == (
        "unreadable",
        "correct",
    )
    assert "Cell C2" in parts["1", "beta"]["message"] and cause in parts["1", "beta"]["message"]


def rewrite_sheet(name, old, new):
    with zipfile.ZipFile(name) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    sheet = members["xl/worksheets/sheet1.xml"]
    assert old in sheet
    return write_zip(name, members | {"xl/worksheets/sheet1.xml": sheet.replace(old, new)})


def test_formula_with_cached_value_is_graded():
    name = write_xlsx([["Name", "1"], ["Ada", 2]])
    assert get_scores(grade_quiz(rewrite_sheet(name, b"<v>2</v>", b"<f>4/2</f><v>2</v>"))) == {
        "Ada": 1
    }


def test_hidden_sheet_is_ignored():
    workbook = openpyxl.Workbook()
    for sheet, response in ((workbook.active, 2), (workbook.create_sheet("Old"), 9)):
        sheet.append(["Name", "1"])
        sheet.append(["Ada", response])
    workbook["Old"].sheet_state = "hidden"
    workbook.save("a.xlsx")
    result = grade_quiz("a.xlsx")
    assert (get_scores(result), result.stderr) == ({"Ada": 1}, "")


def write_ods(last_cell, gap=(100_000, 900)):
    """The rows, the padding that LibreOffice adds, and then `last_cell`."""
    workbook, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Quiz")
    for values in ROWS:
        sheet.addElement(row := table.TableRow())
        for value in values:
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    if gap:
        sheet.addElement(padding := table.TableRow(numberrowsrepeated=gap[0]))
        padding.addElement(table.TableCell(numbercolumnsrepeated=1024))
        sheet.addElement(row := table.TableRow())
        row.addElement(table.TableCell(numbercolumnsrepeated=gap[1]))
    else:
        row.removeChild(cell)
    row.addElement(last_cell)
    workbook.spreadsheet.addElement(sheet)
    workbook.save("a.ods")
    return "a.ods"


def test_ods(clean_report):
    assert grade_json(write_ods(table.TableCell())).json == clean_report
    result = grade_json(write_ods(table.TableCell(formula="of:=-1/2"), gap=None))
    assert "Cell D8 holds a formula" in get_answered_parts(result, 1)["4", "beta"]["message"]


def test_workbook_limits():
    message = "limit of 5,000,000 cells"
    assert message in grade_json(write_xlsx(ROWS, XFD1048576="x")).stderr
    assert message in grade_json(write_ods(table.TableCell(valuetype="float", value=1))).stderr
    far_row = b'<row r="1000000">' + b"<c><v>1</v></c>" * 90 + b"</row></sheetData>"
    assert message in grade_json(rewrite_sheet(write_xlsx(ROWS), b"</sheetData>", far_row)).stderr
    assert "limit of 100 MB" in grade_json(write_zip("b.xlsx", {"a": bytes(101 * 2**20)})).stderr
