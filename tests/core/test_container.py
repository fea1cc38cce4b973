import random

import numpy as np
import pytest

from difficulty.core.container import Format
from difficulty.core.errors import DifficultyError
from difficulty.core.packed import Rows, Strings

FORMAT = Format("toy", 2)
ARRAYS = {"none": np.empty((0, 3)), "grid": np.arange(6.0).reshape(2, 3).T, "b": np.uint8([7])}


@pytest.fixture
def path(tmp_path):
    FORMAT.write(tmp_path / "toy", {"name": "é"}, ARRAYS)
    return tmp_path / "toy"


def test_a_file_comes_back_as_written(path):
    contents = FORMAT.read(path)
    assert contents.meta == {"name": "é"}
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(contents.arrays[name], array, strict=True)


def test_a_file_cut_anywhere_gives_a_clear_error(path):
    whole = path.read_bytes()
    for length in range(len(whole)):
        (cut := path.with_name(f"cut{length}")).write_bytes(whole[:length])
        with pytest.raises(DifficultyError, match=r"damaged|not a toy"):
            FORMAT.read(cut)


def test_other_kinds_and_later_versions_are_refused(path):
    with pytest.raises(DifficultyError, match="is a toy file, not a model file"):
        Format("model", 2).read(path)
    with pytest.raises(DifficultyError, match="Upgrade"):
        Format("toy", 1).read(path)


def test_a_failed_write_keeps_the_earlier_file(path):
    with pytest.raises(TypeError):
        FORMAT.write(path, {}, {"objects": np.array([object()])})
    assert FORMAT.read(path).meta == {"name": "é"}
    assert list(path.parent.iterdir()) == [path]


def test_packed_strings_are_found_by_rank():
    generator = random.Random(0)
    words = sorted({"".join(generator.choices("aZé🧬 ", k=n % 5)) for n in range(300)})
    strings = Strings(Strings.pack("s", words), "s")
    assert [strings.find(word) for word in words] == list(range(len(words)))
    assert strings.find("b") is None


def test_gathering_rows_equals_reading_them_one_by_one():
    generator = np.random.default_rng(0)
    lengths = generator.integers(0, 4, 255)
    rows = Rows(Rows.pack("r", lengths, np.arange(lengths.sum())), "r")
    wanted = np.append(generator.integers(0, 255, 30), 254).astype(np.uint8)
    owners, places = rows.gather(wanted)
    expected = [(n, value) for n, row in enumerate(wanted.tolist()) for value in rows[row]]
    assert list(zip(owners, rows.values[places], strict=True)) == expected
