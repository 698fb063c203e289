"""Prints a Markdown table of speeds and their targets, from new seeds. Needs Linux or macOS."""

import argparse
import compileall
import os
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import srmdrill
from tests.benchmarks.latency import measure_practice
from tests.benchmarks.measure import SRMDRILL, Settings, measure_command
from tests.benchmarks.throughput import (
    measure_export,
    measure_grade,
    measure_scaling,
    measure_small_commands,
)

SECTIONS = {
    "export": measure_export,
    "grade": measure_grade,
    "small": measure_small_commands,
    "practice": measure_practice,
    "scale": measure_scaling,
}
_STATUS_LABELS = {True: "yes", False: "no", None: ""}


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS, help="by default, all")
    parser.add_argument("--baseline", type=os.path.abspath, help="another srmdrill command")
    parser.add_argument("--quick", action="store_true", help="about a tenth of each workload")
    parser.add_argument(
        "--paper-size", type=int, default=35, help="problems for each student in `scale`"
    )
    return parser.parse_args()


def print_table(section_names, settings):
    print("| Work | srmdrill | Baseline | Target | Met |\n|---|---|---|---|---|", flush=True)
    for name in section_names:
        for *cells, is_met in SECTIONS[name](settings):
            print(f"| {' | '.join([*cells, _STATUS_LABELS[is_met]])} |", flush=True)


def compile_bytecode(settings):
    """An installed package has bytecode, but a checkout may have none."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compileall.compile_dir(Path(srmdrill.__file__).parent, quiet=1)
    for command in settings.commands:
        measure_command(command, "export", "warm-up" if command == SRMDRILL else "baseline-warm-up")


if __name__ == "__main__":
    arguments = parse_arguments()
    settings = Settings(arguments.baseline, arguments.quick, arguments.paper_size)
    with TemporaryDirectory() as directory, chdir(directory):
        compile_bytecode(settings)
        print_table(arguments.sections or SECTIONS, settings)
