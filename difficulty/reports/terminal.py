"""Titled lists of lines for a terminal."""

from collections.abc import Sequence
from typing import TextIO

from rich.console import Console
from rich.text import Text

from difficulty.core.inert import for_terminal


class Terminal:
    def __init__(self, file: TextIO) -> None:
        self._console = Console(file=file, highlight=False)
        self._console.width = min(self._console.width, 100)

    def section(self, title: str, lines: Sequence[str]) -> None:
        """Nothing is printed if there are no lines. A line keeps its own indent when it wraps."""
        if not lines:
            return
        self._console.print(Text(for_terminal(title), "bold"))
        for line in lines:
            indent = " " * (2 + len(line) - len(line.lstrip(" ")))
            width = max(self._console.width - len(indent) - 2, 10)
            wrapped = Text(for_terminal(line.lstrip(" "))).wrap(self._console, width)
            for number, part in enumerate(wrapped):
                self._console.print(Text(indent + "  " * bool(number) + part.plain.rstrip()))
        self._console.print()
