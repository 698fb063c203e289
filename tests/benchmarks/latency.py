"""The benchmarks of `practice` and `stats`, with a long history."""

import time
from collections import defaultdict
from contextlib import closing
from statistics import median

import pexpect

from tests.benchmarks.measure import (
    SRMDRILL,
    Row,
    build_environment,
    format_seconds,
    measure_command,
)
from tests.benchmarks.throughput import ALL_TOPIC_OPTIONS, compare_with_sympy
from tests.benchmarks.workloads import ELASTIC_NET_OPTIONS, create_history

# The line editor enables bracketed paste before it prints each prompt.
_PROMPT = r"\x1b\[\?2004h(?s:.*?)(\w+)>"
_READING_SECONDS = 1
_MAX_SECONDS = {"feedback on a response": 0.05, "the next problem": 0.05, "a picture": 0.3}


def _start_practice(command, *options):
    """Returns at the first prompt."""
    process = pexpect.spawn(
        command, ["practice", *options], encoding="utf-8", env=build_environment(command)
    )
    process.delaybeforesend = None
    process.expect(_PROMPT)
    return process


def _time_first_prompt(command):
    start_time = time.perf_counter()
    with closing(_start_practice(command)):
        return time.perf_counter() - start_time


def _time_session(problem_count, *options):
    """The seconds of each interaction, by the keys of _MAX_SECONDS."""
    seconds = defaultdict(list)

    def send_line(line, interaction=""):
        """Returns whether the prompt that follows is the one after a finished problem."""
        start_time = time.perf_counter()
        process.send(f"{line}\r")
        process.expect(_PROMPT)
        seconds[interaction].append(time.perf_counter() - start_time)
        return process.match[1].endswith("next")

    with closing(_start_practice(SRMDRILL, *options)) as process:
        time.sleep(_READING_SECONDS)
        for _ in range(problem_count):
            if not send_line("0.37", "feedback on a response"):
                send_line("s")
            is_last_picture = send_line("p", "a picture")
            while not is_last_picture:
                is_last_picture = send_line("", "a picture")
            send_line("", "the next problem")
    return seconds


def measure_practice(settings):
    attempt_count = settings.scale_count(50_000)
    create_history(SRMDRILL, attempt_count, *ALL_TOPIC_OPTIONS)
    if settings.baseline:
        create_history(settings.baseline, attempt_count)
    history = f"with {attempt_count:,} attempts"
    yield compare_with_sympy(settings, f"first `practice` prompt {history}", _time_first_prompt)
    yield compare_with_sympy(
        settings, f"`stats` {history}", lambda command: measure_command(command, "stats").seconds
    )
    seconds = _time_session(settings.scale_count(40), *ALL_TOPIC_OPTIONS)
    # Every problem of these kinds has a picture.
    seconds["a picture"] = _time_session(settings.scale_count(8), *ELASTIC_NET_OPTIONS)["a picture"]
    for work, max_seconds in _MAX_SECONDS.items():
        typical, worst = median(seconds[work]), max(seconds[work])
        measured = f"median {format_seconds(typical)}, worst {format_seconds(worst)}"
        yield Row(
            work, measured, "", f"median under {format_seconds(max_seconds)}", typical < max_seconds
        )
