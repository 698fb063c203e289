"""The full mock, pausing, and review."""

import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from rich.cells import cell_len

from srmdrill.generation.mock_exam import compute_kind_shares, plan_mock_exam
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import get_topic
from srmdrill.practice.assignment import assign_exam
from srmdrill.practice.attempt import Attempt
from srmdrill.practice.plan import load_readiness
from srmdrill.practice.review import sample_variant
from srmdrill.rendering.terminal import get_console
from srmdrill.storage.progress_database import get_progress_path
from srmdrill.storage.progress_repository import ProgressRepository
from tests.practice.readiness_simulation import WHOLE_EXAM
from tests.support import format_responses, generate_paper, run_srmdrill, write_file

TOPIC_COUNTS = {
    "learning": 3,
    "regression": 7,
    "selection": 2,
    "shrinkage": 1,
    "glm": 6,
    "time-series": 4,
    "trees": 8,
    "unsupervised": 4,
}
SHORT_EXAM = ("exam", "--seed", 1, "--count", 3)


def list_letters(count, offset=0):
    assignments = assign_exam(1, Selection(has_options=True), count)
    return ["ABCDE"[(a.problem.key["choice"] + offset) % 5] for a in assignments]


@pytest.mark.parametrize("seed", range(5))
def test_the_default_exam_has_the_real_shape(seed):
    problems = [a.problem for a in assign_exam(seed, Selection(has_options=True), None)]
    assert Counter(get_topic(p.kind.name).name for p in problems) == TOPIC_COUNTS
    assert sum(p.kind.stored_name == "concept" for p in problems) == 18
    assert all(len(p.final_part.response_type.options) == 5 for p in problems)
    content_ids = [id for p in problems for id in p.form.list_content_ids()]
    assert len(content_ids) == len(set(content_ids))
    (shrinkage,) = [p for p in problems if get_topic(p.kind.name).name == "shrinkage"]
    assert shrinkage.table.get("convention", "islr") == "islr"


def test_readiness_weighs_kinds_as_the_mock_samples_them():
    rng = Random(1)
    counts = Counter(s.kind_name for _ in range(300) for s in plan_mock_exam(rng, WHOLE_EXAM, 35))
    for topic in TOPIC_COUNTS:
        for name, share in compute_kind_shares(topic).items():
            assert counts[name] / 300 == pytest.approx(share, abs=0.2)


def test_results_end_with_the_topics_and_the_score():
    result = run_srmdrill("exam", "--seed", 1, input_lines=list_letters(None))
    assert "35 questions, with 210:00 left" in result.text
    last_screen = " ".join(" ".join(result.stdout.splitlines()[-24:]).split())
    assert "trees 8 out of 8" in last_screen
    assert "Score: 35 out of 35" in last_screen


def test_the_elastic_net_can_be_examined_without_a_convention():
    result = run_srmdrill("exam", "--topic", "shrinkage", "--penalty", "elastic-net")
    assert "10 questions" in result.text


def test_a_paused_exam_resumes_with_its_answers_and_flags():
    first, second, third = list_letters(3)
    assert "Paused" in run_srmdrill(*SHORT_EXAM, input_lines=[first, "f", "pause"]).text
    assert run_srmdrill("stats", "--json").json["next"] == "srmdrill exam"
    assert "no missed problems" in run_srmdrill("review").text
    text = run_srmdrill("exam", input_lines=["o", second, third]).text
    assert text.index("Question 2 of 3") < text.index("Unanswered: 2 and 3. Flagged (*): 2.")
    assert "Score: 3 out of 3" in text
    assert run_srmdrill("stats", "--json").json["attempts"] == 3
    assert "Resuming" not in run_srmdrill("exam").text


def test_another_exam_leaves_a_paused_one_unless_it_is_new():
    run_srmdrill(*SHORT_EXAM, input_lines=["A", "pause"])
    run_srmdrill("exam", "--count", 1, input_lines=["A"])
    assert "Resuming" in run_srmdrill("exam", input_lines=["pause"]).text
    assert "35 questions" in run_srmdrill("exam", "--new").text
    assert "--exam 2" in run_srmdrill("review").text
    assert run_srmdrill("stats", "--json").json["attempts"] == 2


def test_the_tables_can_be_printed_during_an_exam():
    text = run_srmdrill(*SHORT_EXAM, input_lines=["t", "t normal", "t t", "t chi"]).text
    assert all(value in text for value in ("t chi-square", "0.9750", "2.086", "3.84"))


def test_review_shows_each_miss_with_its_response_and_solution():
    right, wrong = list_letters(3), list_letters(3, offset=1)
    run_srmdrill(*SHORT_EXAM, input_lines=[wrong[0], right[1], wrong[2]])
    text = run_srmdrill("review", input_lines=["", "b", "q"]).text
    assert text.count("Miss 1 of 2") == 2
    assert text.index("(question 1)") < text.index(f"You chose ({wrong[0]}). Wrong.")
    assert "(question 3)" in text
    assert f"Answer: ({right[0]})" in text
    assert "Question 3 of 3" in run_srmdrill("review", "--exam", 1, input_lines=["3"]).text
    assert "handed in 1 exam" in run_srmdrill("review", "--exam", 2).text


def test_review_shows_what_was_typed_in_practice_and_saves_a_variant():
    run_srmdrill("practice", "--kind", "vif", "--seed", 1, input_lines=["98765/7", "s", "q"])
    text = run_srmdrill("review", "--topic", "regression", input_lines=["v", "s", "q"]).text
    assert "you typed “98765/7”. Wrong." in text
    assert "Problem variant · vif" in text
    assert run_srmdrill("stats", "--json").json["attempts"] == 2
    assert "no missed problems" in run_srmdrill("review", "--topic", "glm").text


def test_a_variant_has_the_same_form_and_other_numbers():
    for assignment in assign_exam(2, Selection(has_options=True), None):
        original = assignment.problem
        variant = sample_variant(Random(1), Attempt(assignment, "exam")).problem
        assert type(variant.form) is type(original.form)
        assert variant.form.get_identity() != original.form.get_identity()


@pytest.mark.parametrize("kind", ["correlated", "data", "partial-f"])
def test_a_correct_final_answer_needs_no_steps(kind):
    (problem,) = generate_paper(kind, 1)
    arguments = ("practice", "--final-answer", "--kind", kind, "--seed", 1, "--count", 1)
    responses = format_responses(problem, problem.key)
    text = run_srmdrill(*arguments, input_lines=[responses[problem.final_part.name]]).text
    assert "Score: 1 out of 1" in text
    assert "step by step" not in text


def test_a_missed_final_answer_opens_the_steps_and_still_counts():
    (problem,) = generate_paper("orthogonal", 1)
    arguments = ("practice", "--final-answer", "--kind", "orthogonal", "--seed", 1, "--count", 1)
    responses = format_responses(problem, problem.key).values()
    text = run_srmdrill(
        *arguments, input_lines=[", ".join(["77"] * len(problem.key["beta"])), *responses]
    ).text
    assert (
        text.index("Wrong")
        < text.index("step by step")
        < text.index(f"{problem.asked_parts[0].name}>")
    )
    assert text.count("Correct") == len(responses)
    assert "Score: 1 out" not in text
    letter = "ABCDE"[generate_paper("orthogonal", 1, has_options=True)[0].key["choice"] - 1]
    assert "step by step" in run_srmdrill(*arguments, "--choices", input_lines=[letter]).text


@pytest.mark.parametrize("width", [50, 80])
def test_every_screen_fits_the_terminal(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    get_console.cache_clear()
    results = [
        run_srmdrill("goal", "--topic", "all"),
        run_srmdrill(
            "exam", "--seed", 3, input_lines=["o", "t normal", "t t", "t chi", *"ABCDE" * 7]
        ),
        run_srmdrill("practice", "--count", 2, input_lines=["help", "learn", "s", "s"]),
        run_srmdrill("review", "--exam", 1, input_lines=[""] * 35),
        *[run_srmdrill(command) for command in ("review", "stats", "kinds", "learn", "goal")],
        run_srmdrill("stats", "--topic", "all"),
    ]
    get_console.cache_clear()
    assert not any(result.status for result in results)
    assert [line for r in results for line in r.stdout.splitlines() if cell_len(line) > width] == []


def test_a_final_answer_that_was_shown_is_not_asked_again():
    (problem,) = generate_paper("orthogonal", 1)
    arguments = ("practice", "--final-answer", "--kind", "orthogonal", "--seed", 1, "--count", 1)
    responses = format_responses(problem, problem.key).values()
    text = run_srmdrill(*arguments, input_lines=["idk", *responses]).text
    assert text.count("beta>") == 1
    assert "Score: 1 out" not in text


def test_review_does_not_follow_through_to_a_final_answer_that_came_first():
    arguments = ("practice", "--final-answer", "--problems", "tutorial", "--count", 1)
    run_srmdrill(*arguments, input_lines=["1/1.3, 0.1/1.3", "0.2", "none", "1.3", "q"])
    assert "you typed “1/1.3, 0.1/1.3”. Wrong." in run_srmdrill("review").text


def test_an_exam_that_cannot_be_saved_is_handed_in_instead_of_paused(monkeypatch):
    monkeypatch.setenv("SRMDRILL_HOME", str(write_file("file", "") / "home"))
    text = run_srmdrill("exam", "--count", 11, input_lines=["A", "pause"]).text
    assert "Solution to question 11" in text
    assert "To resume" not in text and "srmdrill review" not in text


def update_open_exam(assignment):
    with closing(sqlite3.connect(get_progress_path())) as connection, connection:
        connection.execute(f"UPDATE open_exams SET {assignment}")


def test_a_paused_exam_with_no_time_left_is_scored():
    run_srmdrill(*SHORT_EXAM, input_lines=[list_letters(3)[0], "pause"])
    update_open_exam("seconds_left = 0")
    text = run_srmdrill("exam", input_lines=list_letters(3)[1:]).text
    assert "Time is up" in text and "Score: 1 out of 3" in text


def test_a_paused_exam_with_an_invalid_question_can_be_handed_in():
    run_srmdrill(*SHORT_EXAM, input_lines=[list_letters(3)[0], "pause"])
    update_open_exam("questions = json_set(questions, '$[2].problem', '{}')")
    assert "srmdrill exam --new" in run_srmdrill("exam").text
    assert run_srmdrill("exam", "--new", "--count", 1).status == 0
    assert run_srmdrill("stats", "--json").json["trend"] == [1]


def test_a_blank_question_of_an_untried_kind_lowers_readiness():
    problem = generate_paper("vif", 1)[0]
    responses = format_responses(problem, problem.key).values()
    run_srmdrill("practice", "--kind", "vif", "--seed", 1, "--count", 1, input_lines=responses)
    arguments = ("exam", "--kind", "anova,orthogonal", "--count", 2, "--seed", 1)
    run_srmdrill(*arguments, input_lines=["", "A", "q"])
    with closing(ProgressRepository(get_progress_path())) as repository:
        assert "anova" not in repository.list_skills()
        probabilities = load_readiness(repository, time.time()).solve_probabilities
    assert probabilities["anova"] < probabilities["partial-f"]


def test_a_tutors_own_question_opens_no_misconception():
    write_file(
        "own.toml",
        """format = 1
        stem = "The side is {x}."
        parameters = { x = [7] }
        misconceptions.doubled = { name = "Doubling", rule = "Square it." }
        step = [{ formula = "a = x^2", prompt = "Area?", misconceptions = { doubled = "2*x" } }]""",
    )
    for letter in "ABCDE":
        run_srmdrill("exam", "--spec", "own.toml", "--seed", 1, input_lines=[letter])
    stats = run_srmdrill("stats", "--json").json
    assert (stats["mistakes"], stats["open_mistakes"]) == ({"doubled": 1}, [])
    text = run_srmdrill("stats").text
    assert "Mastery" not in text and "after each session" not in text
