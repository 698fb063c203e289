"""Runs a command in a pseudo-terminal of 80 columns and 24 rows."""

import os

import pexpect

from tests.support import COMMAND

# The line editor disables bracketed paste when it has finished with a line.
_END_OF_LINE_EDITING = "\x1b[?2004l"


class Terminal:
    def __init__(self, *arguments, **environment):
        self.process = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            env=os.environ | {"TERM": "xterm"} | environment,
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=60,
        )
        self.process.delaybeforesend = None

    def expect_texts(self, *texts):
        for text in texts:
            self.process.expect_exact(text)

    def answer_prompt(self, prompt, line):
        self.expect_texts(f"{prompt}>")
        self.process.send(f"{line}\r")
        self.expect_texts(_END_OF_LINE_EDITING)

    def wait_for_exit(self):
        """Returns the exit status, or None after a signal."""
        self.process.expect(pexpect.EOF)
        self.process.close()
        return self.process.exitstatus
