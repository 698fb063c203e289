import re
import signal
import subprocess
from contextlib import closing

import pytest
from rich.cells import cell_len

from srmdrill.document.prose import format_plain
from srmdrill.generation.registry import build_problem
from srmdrill.rendering.terminal import get_console
from srmdrill.storage.progress_database import get_progress_path
from srmdrill.storage.progress_records import AttemptStatus
from srmdrill.storage.progress_repository import ProgressRepository
from tests.practice.terminal import Terminal
from tests.support import COMMAND, generate_paper, run_srmdrill

EXAM = ("exam", "--topic", "shrinkage", "--count", 3, "--seed", 1)


@pytest.fixture(scope="module")
def paper():
    return generate_paper(count=3, has_options=True, convention="islr")


def list_letters(paper, offset=0):
    return ["ABCDE"[(problem.key["choice"] + offset) % 5] for problem in paper]


def find_misconception_letter(problem):
    """A misconception, and the wrong option that it leads to."""
    misconception = next(m for m in problem.misconceptions if problem.find_diagnostic_part(m))
    return misconception, "ABCDE"[problem.compute_outcome(misconception).values["choice"]]


def read_stats():
    return run_srmdrill("stats", "--json").json


def read_skill_streak(kind_name):
    with closing(ProgressRepository(get_progress_path())) as repository:
        skill = repository.list_skills().get(kind_name)
    return skill and skill.streak


def test_time_runs_out_in_a_terminal(paper):
    terminal = Terminal(*EXAM, "--minutes", 0.08)
    terminal.expect_texts("Question 1 of 3", "left")
    terminal.answer_prompt("answer", list_letters(paper)[0])
    terminal.expect_texts("Question 2 of 3", "Time is up", "Solution to question 2", "1 out of 3")
    assert terminal.wait_for_exit() == 0
    assert (read_stats()["attempts"], read_stats()["unfinished"]) == (1, 0)


def test_time_runs_out_on_a_silent_pipe():
    command = [*COMMAND, "exam", "--count", "1", "--minutes", "0.005"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert b"Time is up" in process.stdout.read()


def test_skipping_returning_and_changing_an_answer(paper):
    correct, wrong = list_letters(paper), list_letters(paper, 1)
    lines = ["idk", wrong[1], "what", "help", "?", "2", correct[1], correct[2], correct[0]]
    during, _, after = run_srmdrill(*EXAM, input_lines=lines).text.partition("Results")
    assert "18:00 left" in during and "✓" not in during and "Solution to" not in during
    assert "3 out of 3" in after
    assert (read_stats()["attempts"], read_stats()["mistakes"]) == (3, {})


def test_skipping_every_question_ends_the_exam_and_stores_nothing():
    assert "0 out of 3" in run_srmdrill(*EXAM, input_lines=["skip"] * 500).text
    assert read_stats()["attempts"] == 0


def test_a_misconception_is_explained_once(paper):
    misconception, letter = find_misconception_letter(paper[0])
    lines = [letter, *list_letters(paper)[1:]]
    text = run_srmdrill(*EXAM, input_lines=lines).text
    assert text.count(format_plain(misconception.rule)) == 1 and "Common error" not in text


@pytest.mark.parametrize("width", [50, 80])
def test_the_results_table_is_on_the_last_screen(width, monkeypatch):
    monkeypatch.setattr(get_console(), "_width", width)
    lines = run_srmdrill(
        "exam", "--topic", "shrinkage", "--seed", 1, input_lines="A" * 10
    ).stdout.splitlines()
    last_screen = "\n".join(lines[-23:])
    assert "Results" in last_screen and len(re.findall(r"^  \d+ .*\(A\)", last_screen, re.M)) == 10
    assert max(map(cell_len, lines[-23:])) <= width


def test_the_stored_exam_rebuilds_the_whole_paper(paper):
    run_srmdrill(*EXAM, input_lines=[list_letters(paper)[0], "q"])
    with closing(ProgressRepository(get_progress_path())) as repository:
        records = [r for s in AttemptStatus for r in repository.history.list_attempts(s).values()]
    assert [record.status for record in records] == ["finished", "unfinished", "unfinished"]
    assert [record.question_number for record in records] == [1, 2, 3]
    assert len({record.exam_id for record in records}) == 1
    assert [build_problem("1", r.problem).table for r in records] == [p.table for p in paper]
    assert records[0].has_options and records[0].topic_options["convention"] == "islr"


def test_a_second_process_cannot_settle_a_running_exam(paper):
    terminal, kind_name = Terminal(*EXAM), paper[0].kind.name
    terminal.answer_prompt("answer", find_misconception_letter(paper[0])[1])
    terminal.expect_texts("Question 2 of 3")
    assert "Resuming" not in run_srmdrill("exam", input_lines="q").text
    run_srmdrill("practice", "--kind", "concept", input_lines="s")
    assert read_stats()["mistakes"] == {} and read_skill_streak(kind_name) is None
    for line in ("1", list_letters(paper)[0], "q"):
        terminal.answer_prompt("answer", line)
    assert terminal.wait_for_exit() == 0
    assert (read_stats()["attempts"], read_stats()["open_mistakes"]) == (2, [])
    assert read_skill_streak(kind_name) == 1


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT])
def test_an_interrupted_exam_resumes_and_counts_once(paper, signal_number):
    terminal = Terminal(*EXAM)
    terminal.answer_prompt("answer", list_letters(paper)[0])
    terminal.expect_texts("Question 2 of 3")
    terminal.process.kill(signal_number)
    terminal.wait_for_exit()
    assert (read_stats()["attempts"], read_stats()["next"]) == (1, "srmdrill exam")
    text = run_srmdrill("exam", input_lines="q").text
    assert "Resuming" in text and "Question 2 of 3" in text and "1 out of 3" in text
    assert read_stats()["trend"] == read_stats()["trend"] == [1]
    assert read_skill_streak(paper[0].kind.name) == 1


def test_an_exam_from_a_problem_file():
    text = run_srmdrill("exam", "--problems", "islr", "--count", 2, input_lines="AA").text
    assert "2 questions, with 12:00 left" in text and read_stats()["attempts"] == 2


@pytest.mark.parametrize("arguments", ["--minutes 0", "--minutes nan", "--count 501"])
def test_limits_are_enforced(arguments):
    assert run_srmdrill("exam", *arguments.split()).status == 2
