"""How large a document may be. War and Peace has 3.2 million characters."""

from difficulty.core.errors import DocumentError

FILE_BYTES = 200_000_000
ROW_CHARACTERS = 50_000_000
UNPACKED_BYTES = 250_000_000
CHARACTERS = 10_000_000
PAGES = 5_000


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise DocumentError(f"It has more than {limit:,} {unit}. Split it into smaller parts.")
