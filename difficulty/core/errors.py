"""Errors whose message is meant for the user, and is shown without a traceback."""


class DifficultyError(Exception):
    """Something was wrong with the input, a stored file or a service."""


class DocumentError(DifficultyError):
    """One document could not be read or analysed. The rest of a batch goes on."""


class MissingExtraError(DifficultyError):
    """An optional dependency is not installed."""

    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(
            f"{purpose} needs the '{extra}' extra. "
            f'In a clone of the project, run: pip install ".[{extra}]"'
        )
        self._arguments = purpose, extra

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        """So that it can come back from a worker process."""
        return type(self), self._arguments
