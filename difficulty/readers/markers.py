"""The numbers and bullets of lists."""

import re

BULLET = "•"
# Word's bullets are in the private use area of the Symbol and Wingdings fonts.
TYPED = re.compile(
    r"\s*(?:(?P<bullet>[•◦▪▫‣⁃●○■·\uf000-\uf0ff]\s*|[-*–]\s+)"
    r"|(?P<number>\(?(?:\d{1,3}|[a-hA-H]|i{1,3}|iv|vi{0,3})[.)])\s+)(?=\S)"
)
_ROMAN = dict(
    zip(
        "m cm d cd c xc l xl x ix v iv i".split(),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)


def numeral(number: int, style: str) -> str:
    """A number in one of HTML's list styles: 1, a, A, i or I.

    >>> numeral(2, "A"), numeral(27, "a"), numeral(14, "i"), numeral(3, "1")
    ('B', 'aa', 'xiv', '3')
    """
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        laps, place = divmod(number - 1, 26)
        return chr(ord(style) + place) * (laps + 1)
    letters = ""
    for letter, value in _ROMAN.items():
        times, number = divmod(number, value)
        letters += letter * times
    return letters.upper() if style == "I" else letters
