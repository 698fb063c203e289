"""Creates the inputs that the benchmarks run on."""

import json
import sqlite3
import subprocess
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path
from random import Random

from tests.benchmarks.measure import build_environment, measure_command

ELASTIC_NET_OPTIONS = ("--kind", "orthogonal,correlated")
ELASTIC_NET_NUMERIC_PARTS = ("threshold", "denominator", "candidate", "residual", "beta")
_PRACTICED_COUNT = 50


def export_class(command, directory, student_count, paper_size, *options):
    roster = Path(f"{directory}.txt")
    roster.write_text("\n".join([f"Student {number}" for number in range(student_count)]))
    arguments = ("--roster", roster, "--count", paper_size, *options)
    return measure_command(command, "export", directory, *arguments)


def fill_in_class(command, directory, part_names=None):
    """Answers `part_names`, or every part, a third of them wrongly. Returns the response count."""
    # In another process, because a command's peak memory includes this process's.
    with ProcessPoolExecutor(1, get_context("fork")) as executor:
        return executor.submit(_write_sheets, command, directory, part_names).result()


def _write_sheets(command, directory, part_names):
    solved = json.loads(subprocess.check_output([command, "solve", directory, "--json"]))
    rng, sheets = Random(), {}
    for problem in solved["problems"]:
        lines = sheets.setdefault(problem["student"], [])
        for name, key in problem["parts"].items():
            if part_names is None or name in part_names:
                value = _make_wrong_value(key, rng) if rng.random() < 1 / 3 else key
                response = _format_response(value, uses_decimals=rng.random() < 0.5)
                lines.append(f"{problem['id']} {name}: {response}")
    for student, lines in sheets.items():
        sheet = Path(directory, "students", student, "answers.txt")
        sheet.write_text("\n".join([f"name: {student}", *lines]), encoding="utf-8")
    return sum(map(len, sheets.values()))


def _make_wrong_value(key, rng):
    if isinstance(key, bool):
        return not key
    if isinstance(key, list):
        return [_make_wrong_value(key[0], rng), *key[1:]] if key else ["1"]
    try:
        factor = rng.choice((2, Fraction(5, 4), Fraction(1, 2)))
        return str(Fraction(key) * factor or Fraction(1, 10))
    except ValueError:
        return "B" if key == "A" else "A"


def _format_response(value, uses_decimals):
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join([_format_response(entry, uses_decimals) for entry in value]) or "none"
    is_fraction = "/" in value and value.replace("/", "").lstrip("-").isdigit()
    return f"{float(Fraction(value)):.4f}" if uses_decimals and is_fraction else value


def create_history(command, attempt_count, *options):
    """Practices with `command`, and then copies its attempts until there are `attempt_count`."""
    environment = build_environment(command)
    subprocess.run(
        [command, "practice", "--count", str(_PRACTICED_COUNT), *options],
        input=b"0.37\n\n" * 20 * _PRACTICED_COUNT,
        capture_output=True,
        env=environment,
        check=True,
    )
    path = Path(environment["SRMDRILL_HOME"], "progress.sqlite3")
    with closing(sqlite3.connect(path)) as connection, connection:
        table_info = connection.execute("PRAGMA table_info(attempts)")
        columns = ", ".join([name for _, name, *_ in table_info if name != "id"])
        (row_count,) = connection.execute("SELECT count(*) FROM attempts").fetchone()
        assert row_count, f"{command} practice recorded no attempt"
        while row_count < attempt_count:
            row_count += connection.execute(
                f"INSERT INTO attempts ({columns}) SELECT {columns} FROM attempts LIMIT ?",
                (attempt_count - row_count,),
            ).rowcount
