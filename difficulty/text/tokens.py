"""Tokens, and the one spelling under which each is looked up."""

import re
import unicodedata

from difficulty.core.memo import remembered

_LETTER = r"[\w\u0300-\u036f\u00ad\u200b-\u200d\u2060]"
_APOSTROPHE = "['’‘ʼ´`]"
TOKEN = re.compile(
    rf"""
      (?P<word>
          [A-Za-z]++(?=[ ,;]|\.[ ])    # most words, settled early for speed
        | (?:https?://|www\.)[^\s<>"”]*[\w/]
        | [^\W_][\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
        | (?:[A-Za-z]\.){{2,}}(?![a-z])
        | [^\W_]{_LETTER}*
          (?: (?: [-‐‑](?:[^\S\r\n]*(?:\r\n?|\n)[^\S\r\n]*)?    # a hyphen, also at a wrap
                | (?<=\u00ad)\r?\n
                | {_APOSTROPHE}(?![sS]\b)
                | (?<=\d)[.,:/](?=\d)
                | (?<=[A-Z])&(?=[A-Z])
              ) [^\W_]{_LETTER}*
          )*
      )
    | (?<={_LETTER}){_APOSTROPHE}[sS]\b
    | [^\s\ufeff\u200b]
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("’‘ʼ´`", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("‐‑", "-"),
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060 \t\r\n\u00a0"),
    }
)


@remembered
def lower_case(token: str) -> str:
    """Always the same object for a word, which makes every later look-up of it cheaper."""
    return token if token.islower() else token.lower()


@remembered
def spelling(token: str) -> str:
    r"""The token with straight quotes, composed accents, and no ligature or invisible mark.

    >>> spelling("don’t"), spelling("ﬁrst"), spelling("well-\nknown")
    ("don't", 'first', 'well-known')
    """
    return unicodedata.normalize("NFKC", token.translate(_PLAIN)) or token
