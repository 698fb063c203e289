"""Imports a sample of every kind into a test Moodle site, and compares its marks with the grader's.

    python tests/manual/check_moodle.py MOODLE/config.php

It needs `php`, and adds a course to that site.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from srmdrill.classroom.quizzes.moodle import render_moodle_quiz
from srmdrill.classroom.quizzes.numeric_rules import format_decimal, list_misconception_values
from srmdrill.classroom.quizzes.options import list_options
from srmdrill.classroom.quizzes.quiz import Pool, Quiz
from srmdrill.core.response_types import LoadingsType, get_entries
from srmdrill.generation.generator import plan_seeded_paper
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import build_problem, list_kind_names
from srmdrill.grading.diagnosis import find_misconceptions
from srmdrill.grading.grader import grade_part
from srmdrill.numeric.scalars import round_to_digits

MARKUP = r"<b>&amp; \(x\) $$y$$ `z` (y) www.example.com @@PLUGINFILE@@/f a~b #1 } \ /"


def build_pools():
    pools = []
    for kind in list_kind_names():
        for has_options, count in ((False, 3), (True, 1)):
            specs, generator = plan_seeded_paper(1, Selection((kind,), (), "", has_options), count)
            pools.append(Pool(f"{kind} {count}", list(generator.generate_paper(specs))))
    question = {
        "stem": f"{MARKUP} {{{{1:SHORTANSWER:=x}}}} {{{{#1}}}} Let a be {{a}}.".replace(" } ", " "),
        "misconceptions": {"sum": {"name": "Adding", "rule": MARKUP}},
        "step": [{"formula": "b = a^2", "prompt": "Square it.", "misconceptions": {"sum": "2*a"}}],
    }
    table = {"kind": "custom", "max_score": 5, "question": question, "values": {"a": 7}}
    return [*pools, Pool("custom", [build_problem("1", table)])]


def format_gap_responses(problem, part, value, digit_count):
    if not part.response_type.is_numeric:
        options = list_options(problem, part)
        return [i for i, option in enumerate(options) if part.accepts(option.value, value)]
    digit_count = digit_count if part.tolerance.digit_count else 10
    return [format_decimal(round_to_digits(entry, digit_count)) for entry in get_entries(value)]


def list_attempts(problem):
    """Each has a response for every gap, and the range of marks out of 1 that is expected."""
    parts = problem.asked_parts
    key = [
        format_gap_responses(problem, p, problem.key[p.name], p.tolerance.digit_count)
        for p in parts
    ]
    attempts = [(key, 1, 1, "")]
    for index, part in enumerate(parts):
        others_share = 1 - 1 / len(parts)
        is_vector = len(key[index]) > 1
        for rank, value in enumerate(list_misconception_values(problem, part)):
            if not (typed := format_gap_responses(problem, part, value, 6)):
                continue
            found = find_misconceptions(problem, part, value, ())
            # A later misconception's interval can be hidden by an earlier one's.
            has_feedback = found and rank == 0 and not isinstance(part.response_type, LoadingsType)
            source_part = getattr(problem, "source_part", part)
            is_named = has_feedback and not source_part.member_reasons
            # The longest run of text, since an option's feedback has LaTeX and a gap's has none.
            texts = [text for text in found[0].rule if isinstance(text, str)] if is_named else []
            rule = max(texts, key=len, default="").strip()
            maximum = 1 - (1 - others_share) / len(typed) if is_vector else others_share
            attempts.append(([*key[:index], typed, *key[index + 1 :]], others_share, maximum, rule))
        if part.response_type.is_numeric and not is_vector:
            typed = format_gap_responses(problem, part, problem.key[part.name], 2)
            mark = others_share + float(grade_part(problem, part, typed[0]).verdict.credit) / len(
                parts
            )
            attempts.append(([*key[:index], typed, *key[index + 1 :]], mark, mark, ""))
    return [
        {
            "responses": [response for responses in by_part for response in responses],
            "minimum": minimum,
            "maximum": maximum,
            "feedback": feedback,
        }
        for by_part, minimum, maximum, feedback in attempts
    ]


def run_check(config_path):
    pools = build_pools()
    attempts = [list_attempts(problem) for pool in pools for problem in pool.variants]
    with tempfile.TemporaryDirectory() as directory:
        quiz_path, attempts_path = Path(directory, "moodle.xml"), Path(directory, "attempts.json")
        quiz_path.write_bytes(render_moodle_quiz(Quiz(MARKUP, "k1", MARKUP, pools, True)))
        attempts_path.write_text(json.dumps(attempts))
        script_path = Path(__file__).with_suffix(".php")
        print(f"{len(list_kind_names())} kinds", flush=True)
        return subprocess.call(["php", script_path, config_path, quiz_path, attempts_path])


if __name__ == "__main__":
    sys.exit(run_check(sys.argv[1]))
