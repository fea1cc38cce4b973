import numpy as np
import pytest

from difficulty.core.errors import DifficultyError
from difficulty.readers.numbers import read_numbers


def read(tmp_path, content):
    (tmp_path / "extra.csv").write_text(content)
    return read_numbers(tmp_path / "extra.csv", ["=a", "b"], ignored=["label"])


@pytest.mark.parametrize(
    "content", ["id,label,mine\nb,x,NA\nc,x,7\n'=a,x,1.5\n", "ID;mine\n=a;1,5\nb;\n"]
)
def test_columns_are_joined_on_id(tmp_path, content):
    np.testing.assert_equal(read(tmp_path, content), {"mine": [1.5, np.nan]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,mine\nb,1\n", "no row for 1 of the 2 documents, such as '=a'"),
        ("id,mine\nb,1\nb,2\n", "row 3: the id 'b' is repeated"),
        ("id,mine\n=a,1\nb,many\n", "row 3: 'many' in the column 'mine'"),
        ("id;mine\n=a;1,234\nb;2\n", "'1,234'"),
        ("id,label\n=a,1\nb,2\n", "no column of its own"),
    ],
)
def test_an_unusable_file_names_the_cause(tmp_path, content, message):
    with pytest.raises(DifficultyError, match=message):
        read(tmp_path, content)


def read_pair(tmp_path, rate, count):
    (path := tmp_path / "a.csv").write_text(f"id;rate;count\na;{rate};{count}\n", "utf-8")
    return [column[0] for column in read_numbers(path, ["a"], []).values()]


@pytest.mark.parametrize(
    "cells",
    [
        ("1,234.5", "1,200"),
        ("1.234,5", "1.200"),
        ("1\u00a0234,5", "1 200"),
        ("1.2345E3", "１２００"),
    ],
)
def test_the_table_shows_what_its_marks_mean(tmp_path, cells):
    assert read_pair(tmp_path, *cells) == [1234.5, 1200]


def test_a_comma_that_could_be_either_is_refused(tmp_path):
    with pytest.raises(DifficultyError, match="row 2: '1,200' in the column 'count'"):
        read_pair(tmp_path, "3", "1,200")
