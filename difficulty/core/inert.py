"""Keeping users' text from acting as a formula in a spreadsheet or a code in a terminal."""

import re

_FORMULA = re.compile(r"'*\s*[=+\-@](?!(?:\d*[.,]?\d+(?:[eE][-+]?\d+)?)?$)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def for_terminal(text: str) -> str:
    r"""Spell out control characters.

    >>> print(for_terminal("\x1b[2Jnotes"))
    \x1b[2Jnotes
    """
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def to_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula.

    >>> to_cell("=1+1"), to_cell("-1.25")
    ("'=1+1", '-1.25')
    """
    text = for_terminal(text)
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """Take away the apostrophe that `to_cell` adds."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
