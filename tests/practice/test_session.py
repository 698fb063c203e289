import re
from unittest.mock import patch

import pytest

from srmdrill.cli import run_cli
from tests.practice.terminal import Terminal
from tests.support import format_responses, generate_paper, run_srmdrill, write_file

TUTORIAL = ("practice", "--problems", "tutorial")
FIRST_KEY = ["0.2", "none", "1.2", "5/6, 1/12"]
PATH_PROBLEM = """
format = 1

[[problem]]
kind = "path"
z = [1, 2.4, 1.4]
convention = "islr"
penalty = "lasso"
lambda = 1.8
enters = 3
"""


def run_tutorial(*lines):
    return run_srmdrill(*TUTORIAL, "--count", 1, input_lines=lines).text


def read_stats():
    return run_srmdrill("stats", "--json").json


def test_a_whole_session_in_a_terminal():
    terminal = Terminal(*TUTORIAL, "--count", 2)
    terminal.expect_texts("Problem 1", "RSS/(2n)", "threshold>")
    terminal.process.send("2/5")
    terminal.expect_texts("0.4")
    terminal.process.send("\r")
    terminal.expect_texts("Wrong", "all of λ", "one more try")
    terminal.answer_prompt("threshold", "?")
    terminal.expect_texts("Idea:")
    terminal.answer_prompt("threshold", "x1/5\x01\x1b[3~")  # Ctrl-A, then Delete.
    terminal.expect_texts("Correct")
    terminal.answer_prompt("zeros", "")
    terminal.answer_prompt("denominator", "1.2")
    terminal.answer_prompt("beta", "0.83, 0.08")
    terminal.expect_texts("Imprecise")
    terminal.answer_prompt("beta", "5/6, 1/12")
    terminal.expect_texts("Correct", "KKT", "0.75 out of 1")
    terminal.answer_prompt("next", "")
    terminal.answer_prompt("threshold", "s")
    terminal.expect_texts("1/26")
    terminal.answer_prompt("next", "p")
    terminal.expect_texts("more>")
    terminal.process.send("\x04")
    terminal.expect_texts("Summary", "0.75 out of 2")
    assert terminal.wait_for_exit() == 0
    stats = read_stats()
    assert (stats["attempts"], stats["mistakes"]) == (2, {"lambda-as-threshold": 1})


def test_ctrl_c_gives_a_summary_and_no_color_is_respected():
    terminal = Terminal(*TUTORIAL, NO_COLOR="1")
    terminal.answer_prompt("threshold", "0.4")
    terminal.expect_texts("threshold>")
    output = terminal.process.before
    terminal.process.send("\x03")
    terminal.expect_texts("Summary", "unfinished")
    assert terminal.wait_for_exit() == 0
    assert "Wrong" in output and not re.search(r"\x1b\[(\d+;)*(3|4|9)\d(;\d+)*m", output)


def test_a_kill_keeps_every_finished_problem():
    terminal = Terminal(*TUTORIAL)
    for prompt, line in zip(("threshold", "zeros", "denominator", "beta"), FIRST_KEY, strict=True):
        terminal.answer_prompt(prompt, line)
    terminal.expect_texts("next>")
    terminal.process.kill(9)
    assert terminal.wait_for_exit() is None
    assert read_stats()["trend"] == [1]


@pytest.mark.parametrize("command", ["practice", "exam --count 1"])
@pytest.mark.parametrize("is_closed", [True, False])
def test_closed_or_unreadable_standard_input_ends_the_session(command, is_closed, capsys):
    with (
        open("write-only", "w") as write_only,
        patch("sys.stdin", None if is_closed else write_only),
        pytest.raises(SystemExit) as exit,
    ):
        run_cli(command.split())
    assert exit.value.code == 0 and re.search("Summary|Results", capsys.readouterr().out)


def test_piped_input_is_one_line_for_each_response():
    result = run_srmdrill(*TUTORIAL, input_lines=[*FIRST_KEY, "0.2", "1", "1.3", "0, 1/26"])
    assert result.status == 0 and "Score: 2 out of 2" in result.text and "KKT" not in result.text


@pytest.mark.parametrize(
    ("lines", "score", "unaided_credit"),
    [
        (["oops", "(", "0.2", "", "", "0.83, 0.08", "5/6, 1/12"], 1, 1),
        (["skip", "SKIP", "skip", "5/6, 1/12"], 1, 1),
        (["help", *FIRST_KEY], 1, 1),
        # An imprecise response keeps its half, whatever follows it.
        (["", "", "", "0.83, 0.08", "9, 9", ""], 0.5, 0.5),
        (["", "", "", "1, 0.1", "5/6, 1/12"], 0, 0),
        (["9", "0.2", "1", "none", "7", "1.2", "5/6, 1/12"], 0.25, 0.25),
        (["idk", "idk", "idk", "5/6, 1/12"], 0.25, 0.25),
        (["?", *FIRST_KEY], 1, 0.75),
        (["?", "", "?", "", "?", "", "5/6, 1/12"], 1, 0.25),
        (["", "", "", "?", "5/6, 1/12"], 1, 0),
        (["0.2", "none", "s"], 0.5, 0.5),
    ],
)
def test_only_first_tries_score_and_only_unaided_ones_count(lines, score, unaided_credit):
    assert f"Score: {score} out of 1," in run_tutorial(*lines)
    assert read_stats()["trend"] == [unaided_credit]


def test_three_wrong_parts_of_a_path_problem_score_a_quarter():
    write_file("path.toml", PATH_PROBLEM)
    lines = ["9", "", "2.8", "1,2,3", "", "0", ""]
    text = run_srmdrill("practice", "--problems", "path.toml", input_lines=lines).text
    assert text.count("Wrong.") == 3 and "Score: 0.25 out of 1," in text


@pytest.mark.parametrize(
    ("threshold_lines", "later_lines", "verdict"),
    [
        (["0.4", "0.2"], FIRST_KEY[1:], "Correct."),
        (["0.4", "0.4"], FIRST_KEY[1:], "Correct."),
        (["idk"], FIRST_KEY[1:], "Correct."),
        (["0.4", "0.2"], ["2", "1.2", "2/3, 0"], "Follow-through."),
        (["0.4", "0.4"], ["2", "1.2", "2/3, 0"], "Follow-through."),
        (["0.4", "0.25"], ["none", "1.2", "0.95/1.2, 0.05/1.2"], "Follow-through."),
    ],
)
def test_later_parts_may_continue_from_the_key_or_either_try(threshold_lines, later_lines, verdict):
    text = run_tutorial(*threshold_lines, *later_lines)
    assert f"beta> {later_lines[-1]} ✓ {verdict}" in text and "Score: 0.75 out of 1," in text


def test_a_new_misconception_is_diagnosed_after_an_answer_is_shown():
    run_tutorial("0.4", "0.4", "", "", "1, 0.1", "")
    assert read_stats()["open_mistakes"] == ["lambda-as-threshold", "no-denominator"]


def test_the_answer_is_shown_only_after_the_second_try():
    assert "The answer is" not in run_tutorial("0.4")
    assert "The answer is 0.2" in run_tutorial("0.4", "0.4")


def test_a_first_try_at_a_concept_question_does_not_give_the_reasons():
    (problem,) = generate_paper("concept", count=1)
    wrong = format_responses(problem, {name: key ^ {0} for name, key in problem.key.items()})
    arguments = ("practice", "--kind", "concept", "--seed", 1, "--count", 1)
    text = run_srmdrill(*arguments, input_lines=[*wrong.values()] * 2).text
    first_try, _, second_try = text.partition("one more try")
    assert "misjudged one." in first_try and "misjudged" not in second_try


def test_a_problem_left_midway_is_unfinished():
    text = run_tutorial("0.2", "none", "q")
    stats = read_stats()
    assert "unfinished" in text and "Score" not in text
    assert (stats["attempts"], stats["unfinished"], stats["skills"]) == (0, 1, {})


def test_quitting_after_a_wrong_last_part_does_not_erase_it():
    run_tutorial("", "", "", "9, 9", "q")
    assert read_stats()["trend"] == [0]


def test_hints_are_given_in_order_until_none_is_left():
    pattern = r"Idea: .* Formula: t = λα.* With numbers: t = 0.4 × 0.5.* no more hints"
    assert re.search(pattern, run_tutorial(*"????"))


def test_help_lists_the_commands():
    text = run_tutorial("help")
    assert "idk see this part's answer" in text and "Unreadable" not in text


def test_a_ridge_problem_does_not_ask_for_a_threshold():
    arguments = ("practice", "--kind", "orthogonal", "--penalty", "ridge", "--count", 1)
    text = run_srmdrill(*arguments, input_lines=[""] * 4).text
    assert "beta>" in text and "threshold>" not in text and "zeros>" not in text


def test_a_seed_ignores_history():
    def read_statements():
        result = run_srmdrill("practice", "--seed", 5, "--count", 3, input_lines="sss")
        return re.sub(
            r"\d+:\d\d|This kind is new.*?lesson\. ", "", result.text.partition("Problem 1")[2]
        )

    assert read_statements() == read_statements()


def test_several_problem_files_are_taken_in_turn():
    write_file("path.toml", PATH_PROBLEM)
    arguments = ("practice", "--problems", "path.toml", "--problems", "tutorial")
    text = run_srmdrill(*arguments, input_lines="s").text
    assert re.findall(r"Problem \S+ · (\w+)", text) == ["path", "orthogonal"]
    assert run_srmdrill(*arguments, "--topic", "shrinkage").status == 2
