"""Sentence boundaries within a block, by sentencex."""

import re
from collections.abc import Iterator

import sentencex

# sentencex never splits inside quotation marks, so they are blanked, as are line breaks.
_HIDDEN = re.compile(
    r"""[\t-\r\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"""
    r""""“”„«»'‘’\ud800-\udfff](?!(?<=\w['‘’])\w)"""  # one class, which is quick to search for
)
_QUOTED_THEN_LOWER = re.compile(r"""["”»'’)]\s+[a-z]""")
# Its time is quadratic in the length of a paragraph, so long ones are read in windows.
_WINDOW = 4000


def sentence_starts(block: str) -> Iterator[int]:
    """The offset of each sentence. In `"Stop!" he said.` there is one."""
    plain = _HIDDEN.sub(" ", block).replace("’", "'")
    yield 0
    for start in _boundaries(plain):
        end_of_last = len(plain[max(start - 8, 0) : start].rstrip()) + max(start - 8, 0)
        if not _QUOTED_THEN_LOWER.match(block, end_of_last):
            yield start


def _boundaries(plain: str) -> Iterator[int]:
    position = 0
    while position < len(plain):
        found = sentencex.get_sentence_boundaries("en", plain[position : position + _WINDOW])
        starts = [position + sentence["start_index"] for sentence in found[1:]]
        if position + _WINDOW >= len(plain):
            yield from starts
            return
        # The last boundary was judged without seeing what follows it.
        settled = starts[:-1] or starts
        yield from settled
        position = settled[-1] if settled else position + _WINDOW - 100
