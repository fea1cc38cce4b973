"""The unit of input."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its name. One that could not be read keeps its place, with an `error`."""

    id: str
    text: str = ""
    error: str | None = None
