"""The blocks that statements, solutions and reports are built from."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from srmdrill.document.figures import Figure
from srmdrill.document.prose import EMPTY, Content, Prose, Text, compose_prose


class Heading(NamedTuple):
    text: str
    level: int = 2


class _Paragraph(NamedTuple):
    text: Prose
    # Set in bold before the text.
    lead: Prose


class Paragraph(_Paragraph):
    __slots__ = ()

    def __new__(cls, text: Content, lead: Text = "") -> Self:
        return tuple.__new__(cls, (compose_prose(text), compose_prose(lead) if lead else EMPTY))


class _Lines(NamedTuple):
    lines: tuple[Prose, ...]


class Equations(_Lines):
    """Displayed lines of mathematics, each with any words that follow it."""

    __slots__ = ()

    def __new__(cls, lines: Iterable[Content]) -> Self:
        return tuple.__new__(cls, (tuple(map(compose_prose, lines)),))


class _ItemList(NamedTuple):
    items: tuple[Paragraph, ...]


class ItemList(_ItemList):
    """An item's lead, such as "(A)", replaces its bullet."""

    __slots__ = ()

    def __new__(cls, items: Iterable[Paragraph | Content]) -> Self:
        paragraphs = [item if isinstance(item, Paragraph) else Paragraph(item) for item in items]
        return tuple.__new__(cls, (tuple(paragraphs),))


class _Table(NamedTuple):
    header: tuple[Prose, ...]
    rows: tuple[tuple[Prose, ...], ...]
    is_right_aligned: bool


class Table(_Table):
    __slots__ = ()

    def __new__(
        cls,
        header: Iterable[Content],
        rows: Iterable[Iterable[Content]],
        is_right_aligned: bool = True,
    ) -> Self:
        cells = tuple([tuple(map(compose_prose, row)) for row in rows])
        return tuple.__new__(cls, (tuple(map(compose_prose, header)), cells, is_right_aligned))


class Preformatted(NamedTuple):
    """Monospaced lines, such as R output."""

    lines: tuple[str, ...]


class Group(NamedTuple):
    """Blocks that stay on one page, with `blank_line_count` lines of working space below."""

    blocks: tuple[Block, ...]
    blank_line_count: int = 0


type Block = Heading | Paragraph | Equations | ItemList | Table | Preformatted | Figure | Group
