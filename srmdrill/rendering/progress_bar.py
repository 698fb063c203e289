"""A progress bar on stderr."""

import sys
import time
from collections.abc import Iterator, Sequence

lazy from rich.progress import Progress

lazy from srmdrill.rendering.terminal import get_console

_DISPLAY_DELAY_SECONDS = 0.3
_REFRESH_SECONDS = 0.1


def track_progress[T](items: Sequence[T], description: str) -> Iterator[T]:
    """The bar appears after a delay, and only on a terminal."""
    start_time = time.monotonic()
    for index, item in enumerate(items):
        if time.monotonic() - start_time > _DISPLAY_DELAY_SECONDS and sys.stderr.isatty():
            yield from _display_progress(items, index, description)
            return
        yield item


def _display_progress[T](items: Sequence[T], start: int, description: str) -> Iterator[T]:
    # Automatic refreshing needs a thread, and a process that has one cannot fork safely.
    with Progress(console=get_console(stderr=True), transient=True, auto_refresh=False) as progress:
        task_id = progress.add_task(description, total=len(items), completed=start)
        refresh_time = time.monotonic()
        for index, item in enumerate(items[start:], start):
            if time.monotonic() - refresh_time > _REFRESH_SECONDS:
                progress.update(task_id, completed=index, refresh=True)
                refresh_time = time.monotonic()
            yield item
