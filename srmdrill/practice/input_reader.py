"""Reads lines and commands from a terminal or a pipe."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import NoReturn

from srmdrill.document.prose import sanitize_text
lazy from srmdrill.practice.line_editor import LineEditor

_MAX_ECHO_LENGTH = 200

# Given the text typed so far, returns the line to show beneath it.
type StatusFormatter = Callable[[str], str]


class InputTimeoutError(Exception):
    """The deadline passed before a line was entered."""


class QuitRequestedError(EOFError):
    """The student typed the command to quit."""


class Command(Enum):
    SKIP = auto()
    HINT = auto()
    REVEAL = auto()
    SOLUTION = auto()
    FIGURE = auto()
    LESSON = auto()
    HELP = auto()
    QUIT = auto()


_COMMANDS = frozendict(
    {
        word: command
        for command, words in {
            Command.SKIP: ("", "skip"),
            Command.HINT: ("?", "hint"),
            Command.REVEAL: ("idk",),
            Command.SOLUTION: ("s", "solution"),
            Command.FIGURE: ("p", "picture"),
            Command.LESSON: ("learn", "lesson"),
            Command.HELP: ("help",),
            Command.QUIT: ("q", "quit", "exit"),
        }.items()
        for word in words
    }
)


def parse_command(line: str) -> Command | None:
    return _COMMANDS.get(line.strip().lower())


class InputReader:
    def __init__(self) -> None:
        # A standard stream is None if its file descriptor is closed.
        self.is_interactive = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        has_editor = self.is_interactive and os.environ.get("TERM") != "dumb"
        self._editor = LineEditor() if has_editor else None

    def read_line(
        self, prompt: str, format_status: StatusFormatter, deadline: float | None = None
    ) -> str:
        """Raises EOFError or KeyboardInterrupt if the student quits, by whatever means.

        `deadline` is on the clock of `time.monotonic`.
        """
        timeout = None if deadline is None else deadline - time.monotonic()
        if timeout is not None and timeout <= 0:
            raise InputTimeoutError
        if self._editor:
            line = self._editor.read_line(prompt, format_status, timeout)
        else:
            line = self._read_unedited_line(prompt, timeout)
        if line is None or (deadline is not None and time.monotonic() > deadline):
            raise InputTimeoutError
        if parse_command(line) is Command.QUIT:
            raise QuitRequestedError
        return line.strip()

    def _read_unedited_line(self, prompt: str, timeout: float | None) -> str:
        print(prompt, end="", flush=True)
        line = ""
        try:
            with _limit_time(timeout), suppress(OSError):  # Unreadable input is the end of input.
                line = sys.stdin.readline() if sys.stdin else ""
        finally:
            if not (self.is_interactive and line):
                print(sanitize_text(line.strip()[:_MAX_ECHO_LENGTH]))
        if not line:
            raise EOFError
        return line.lstrip("\ufeff")


@contextmanager
def _limit_time(timeout: float | None) -> Iterator[None]:
    def raise_timeout(*_: object) -> NoReturn:
        raise InputTimeoutError

    if timeout is None or sys.platform == "win32":
        yield
        return
    previous_handler = signal.signal(signal.SIGALRM, raise_timeout)
    signal.setitimer(signal.ITIMER_REAL, timeout)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous_handler)
