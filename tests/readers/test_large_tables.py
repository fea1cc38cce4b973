import csv
import json
import os
import random
import threading
import tracemalloc

import pyarrow
import pytest
from pyarrow import parquet

from difficulty.core.errors import DifficultyError
from difficulty.readers import limits, text_file
from difficulty.readers.inputs import Columns, Inputs
from difficulty.readers.plain import decode
from difficulty.readers.text_file import Position, TextFile


@pytest.fixture(autouse=True)
def small_buffers(monkeypatch):
    monkeypatch.setattr(text_file, "_HEAD", 64)
    monkeypatch.setattr(text_file, "_CHUNK", 64)


def read(path):
    return Inputs([str(path)], Columns())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_lines_are_the_file_as_it_is_decoded_whole(tmp_path, encoding):
    generator = random.Random(0)
    for _ in range(30):
        late = generator.choices(["é", "”", "’", "\r\n", "\n", "\r", "a", " "], k=50)
        text = "a" * generator.randrange(20_000) + "".join(late)
        (tmp_path / "a").write_bytes(text.encode(encoding))
        found = "".join(TextFile(tmp_path / "a", Position()).lines())
        assert found == decode(text.encode(encoding)) == text


def test_a_table_with_a_late_null_byte_is_refused_before_any_work(tmp_path):
    (tmp_path / "a.csv").write_text("text\n" + "One.\n" * 100 + "\0")
    with pytest.raises(DifficultyError, match="not a text file"):
        read(tmp_path / "a.csv")


def write(path, texts):
    if path.suffix == ".parquet":
        return parquet.write_table(pyarrow.table({"text": texts}), path, use_dictionary=False)
    with path.open("w", newline="") as file:
        if path.suffix == ".jsonl":
            return file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        writer = csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",")
        writer.writerows([["id", "text"], *enumerate(texts)])


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet"])
def test_a_table_is_never_held_whole_and_its_length_is_estimated(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(text_file, "_CHUNK", 2**16)
    path = tmp_path / f"a.{ending}"
    texts = [f"{number:04} cats. " * 400 + "\nEnd." for number in range(1000)]  # 4.4 MB
    write(path, texts)
    read(path)  # so that imports are not counted
    tracemalloc.start()
    inputs = read(path)
    for number, (document, text) in enumerate(zip(inputs, texts, strict=True)):
        assert document.text == text
        if number == 300:
            assert inputs.estimate() == pytest.approx(1000, rel=0.02)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize(
    ("rest", "message"),
    [('"Open.\n' + "More.\n" * 50, "Row 3 opens a quotation mark"), ("a" * 200, "Line 3 has more")],
)
def test_a_row_without_an_end_is_given_up_at_a_limit(tmp_path, monkeypatch, rest, message):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 100)
    (tmp_path / "a.csv").write_text(f"text\nOne.\n{rest}")
    limit = csv.field_size_limit()
    first, last = read(tmp_path / "a.csv")
    csv.field_size_limit(limit)
    assert first.text == "One."
    assert message in last.error


def test_a_named_pipe_is_read_once(tmp_path):
    os.mkfifo(tmp_path / "a.csv")
    threading.Thread(target=(tmp_path / "a.csv").write_text, args=["text\nOne.\n"]).start()
    assert [document.text for document in read(tmp_path / "a.csv")] == ["One."]
