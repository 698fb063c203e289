"""A prompt with editing, history and a live status line beneath it."""

import asyncio
import os
from collections.abc import Callable
from textwrap import fill

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output.vt100 import Vt100_Output

from srmdrill.rendering.terminal import get_width


class LineEditor:
    def __init__(self) -> None:
        self._prompt = ""
        self._format_status: Callable[[str], str] = str
        self._buffer = Buffer(
            history=InMemoryHistory(), multiline=False, accept_handler=self._accept_line
        )
        entry = BufferControl(self._buffer, [BeforeInput(lambda: self._prompt, "bold")])
        status_style = "" if os.environ.get("NO_COLOR") else "ansibrightblack"
        status = FormattedTextControl(self._wrap_status, status_style)
        entry_window, status_window = [
            Window(control, dont_extend_height=True, wrap_lines=True) for control in (entry, status)
        ]
        layout = Layout(HSplit([entry_window, ConditionalContainer(status_window, ~is_done)]))
        self._application = Application[str | None](
            layout, key_bindings=self._build_key_bindings(), refresh_interval=0.5
        )
        if isinstance(self._application.output, Vt100_Output):
            # Nothing here needs the cursor's position, and some terminals never report it.
            self._application.output.enable_cpr = False

    def read_line(
        self, prompt: str, format_status: Callable[[str], str], timeout: float | None
    ) -> str | None:
        """None if `timeout` seconds pass first."""

        def start_timer() -> None:
            if timeout is not None:
                asyncio.get_running_loop().call_later(timeout, self._return_line, None)

        self._prompt, self._format_status = prompt, format_status
        self._buffer.reset()
        return self._application.run(pre_run=start_timer)

    def _wrap_status(self) -> str:
        status = self._format_status(self._buffer.text)
        return fill(status, get_width() - 1, initial_indent="  ", subsequent_indent="  ")

    def _accept_line(self, buffer: Buffer) -> bool:
        self._return_line(buffer.text)
        return True

    def _return_line(self, line: str | None) -> None:
        if not self._application.is_done:
            self._application.exit(result=line)

    def _build_key_bindings(self) -> KeyBindings:
        bindings, is_empty = KeyBindings(), Condition(lambda: not self._buffer.text)
        for key in ("c-c", "<sigint>"):
            bindings.add(key)(lambda event: event.app.exit(exception=KeyboardInterrupt))
        bindings.add("c-d", filter=is_empty)(lambda event: event.app.exit(exception=EOFError))
        return bindings
