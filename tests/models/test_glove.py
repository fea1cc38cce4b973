import gzip

import pytest

from difficulty.core.errors import DifficultyError
from difficulty.models.glove import read_glove

PLAIN = "the 1 2 3\nCell 9 9 9\ncell 4 5 6\nDNA 7 8 -1e-1\n. 0 0 1\n"
EXPECTED = {"dna": [7, 8, -0.1], "cell": [4, 5, 6], "the": [1, 2, 3], ".": [0, 0, 1]}


def read(tmp_path, data):
    (tmp_path / "v.txt").write_bytes(data)
    found = read_glove(tmp_path / "v.txt", ["dna", "absent", "cell", "the", "."])
    return {word: vector.tolist() for word, vector in found.items()}


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        f"5 3\n{PLAIN}".replace("\n", " \n").encode(),
        f". . . 5 5 5\nthe 1 0 0 0\n.\u00a0. 5 5 5\n{PLAIN}".encode(),
        f"\ufeff{PLAIN}\n".replace("\n", "\r\n").encode(),
        PLAIN.replace(" ", "\t").encode(),
        b"caf\xe9 1 1 1\n" + PLAIN.encode(),
    ],
    ids=["plain", "header", "spaces in tokens", "windows", "tabs", "not utf-8"],
)
def test_real_layouts_give_the_same_vectors_in_the_order_asked(tmp_path, data):
    assert list(read(tmp_path, data).items()) == list(EXPECTED.items())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "Cannot read"),
        (gzip.compress(PLAIN.encode(), mtime=0), "unpack it"),
        (b"text,label\nThe cat sat on a mat.,1\n", "Cannot read"),
        (PLAIN.encode()[:-3], "line 5: '.' should have 3 numbers"),
        (PLAIN.replace("4 5", "4 nan").encode(), "line 3"),
        (b"chat 1 2\nchien 3 4\n", "none of the words"),
    ],
)
def test_an_unusable_file_gets_a_clear_message(tmp_path, data, message):
    with pytest.raises(DifficultyError, match=message):
        read(tmp_path, data)
