"""The commands, one module each. They import lazily, so that --help is fast."""

import atexit
import gc
import io
import signal
import sys
from typing import override

import click

from srmdrill import __version__
from srmdrill.cli import (
    check,
    exam,
    export,
    goal,
    grade,
    kinds,
    learn,
    practice,
    review,
    solve,
    stats,
    tables,
)
from srmdrill.errors import InputError
lazy from srmdrill.rendering.terminal import print_error

_MODULES = (practice, learn, goal, exam, review, stats, solve, export, grade, check, kinds, tables)


class _CommandGroup(click.Group):
    @override
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    @override
    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except KeyboardInterrupt:  # Click would exit with 1, which is the status for bad input.
            sys.exit(128 + signal.SIGINT)


@click.command(
    cls=_CommandGroup,
    commands=[module.run_command for module in _MODULES],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="%(prog)s %(version)s", help="Show the version.")
def run_group() -> None:
    """Exam SRM problems with exact answers and fair marks. Start with: srmdrill practice"""


def run_cli(arguments: list[str] | None = None) -> None:
    """Always raises SystemExit."""
    try:
        # On Windows, Click would expand ~ and globs in every argument, --title included.
        run_group(arguments, prog_name="srmdrill", windows_expand_args=False)
    except InputError as error:
        message = str(error)
    except UnicodeEncodeError as error:
        message = f"{error.object}: this system cannot store that name. Use a UTF-8 locale."
    except OSError as error:
        message = f"{error.filename or 'output'}: {error.strerror}. Check the path and the disk."
    print_error(message)
    sys.exit(1)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Termination is handled as Ctrl-C is, so that partly written files are removed.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    # A run allocates millions of small objects and almost no cycles. With the default settings,
    # collection is a fifth of a large export, and the final one delays every exit by 40 ms.
    gc.set_threshold(200_000, 50, 100)
    atexit.register(gc.freeze)
    run_cli()
