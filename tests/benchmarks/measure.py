"""Times a command as users call it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

SRMDRILL = str(Path(sys.executable).with_name("srmdrill"))
IMPORT_SYMPY = (sys.executable, "-c", "import sympy")


class Settings(NamedTuple):
    # The path of another srmdrill command, or None.
    baseline: str | None
    is_quick: bool
    # The number of problems for each student of the large classes.
    paper_size: int

    @property
    def commands(self):
        return [SRMDRILL, self.baseline] if self.baseline else [SRMDRILL]

    def scale_count(self, count):
        return max(1, count // 10) if self.is_quick else count


class Row(NamedTuple):
    work: str
    measured: str
    baseline: str
    target: str
    # None if the target needs a baseline, and there is none.
    is_met: bool | None


class Measurement(NamedTuple):
    seconds: float
    # Of the largest process.
    megabytes: float


def draw_seed():
    return Random().randrange(10**9)


def build_environment(command):
    """Each command has its own progress database."""
    home = Path("home" if command == SRMDRILL else "baseline-home").absolute()
    return os.environ | {"SRMDRILL_HOME": str(home), "TERM": "xterm"}


def measure_command(*command):
    """Raises CalledProcessError if `command` fails."""
    with open("stderr.txt", "w+", encoding="utf-8") as stderr:
        start_time = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            env=build_environment(command[0]),
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start_time
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            stderr.seek(0)
            error = subprocess.CalledProcessError(process.returncode, command, None, stderr.read())
            error.add_note(error.stderr)
            raise error
    return Measurement(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure_in_turn(functions, repeat_count):
    """The median of each function's seconds. They alternate, so that load affects all alike."""
    rounds = [[function() for function in functions] for _ in range(repeat_count)]
    return [median(seconds) for seconds in zip(*rounds, strict=True)]


def format_seconds(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.999 else f"{seconds * 1000:.3g} ms"


def build_speedup_row(work, seconds, min_speedup, remark=""):
    """`seconds` is srmdrill's time, followed by the baseline's if there is one."""
    target, measured = (
        f"{min_speedup:.3g}× the baseline’s speed",
        format_seconds(seconds[0]) + remark,
    )
    if len(seconds) == 1:
        return Row(work, measured, "", target, None)
    speedup = seconds[1] / seconds[0]
    baseline = f"{format_seconds(seconds[1])} ({speedup:.2f}×)"
    return Row(work, measured, baseline, target, speedup >= min_speedup)
