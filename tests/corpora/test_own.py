import pytest

from difficulty.core.errors import DifficultyError
from difficulty.corpora import own
from difficulty.corpora.levels import ordered_levels


@pytest.mark.parametrize(
    "levels",
    [["-1", "2,5", "10"], ["2nd grade", "10th grade"], ["A2", "b1", "C1"], ["Easy", "HARD"]],
)
def test_levels_with_a_plain_order_need_no_flag(levels):
    assert ordered_levels([*levels[::-1], f" {levels[0].lower()} "]) == levels


@pytest.mark.parametrize(
    ("labels", "order", "message"),
    [
        (["red", "blue"], "", "--levels EASY"),
        (["easy", "very easy"], "", "--levels EASY"),
        (["red", "blue"], "red,green", "each level once"),
        (["900", "1,200"], "", "thousands separator"),
        (["red", "Red"], "", "two levels"),
    ],
)
def test_an_unknown_order_is_never_guessed(labels, order, message):
    with pytest.raises(DifficultyError, match=message):
        ordered_levels(labels, order)


def test_a_table_gets_the_thesis_labels_and_a_row_without_one_fails(tmp_path):
    (path := tmp_path / "t.csv").write_text("text;Label;Group\nA.;Red;x\nB.;blue ;X\nC.;;y\n")
    corpus = own.load(path, own.Labelling(levels="red, blue"))
    assert corpus.levels == ("blue", "red")
    assert [(e.label, e.group) for e in corpus.examples[:2]] == [(1, "x"), (0, "x")]
    assert corpus.examples[2].document.error == "It has no label."


def test_a_repeated_id_is_refused(tmp_path):
    (path := tmp_path / "t.csv").write_text("id,text,label\na,A.,1\na,B.,2\n")
    with pytest.raises(DifficultyError, match="'a' 2 times"):
        own.load(path, own.Labelling())


def test_files_of_one_name_are_one_group(tmp_path):
    for name in [
        "easy/cats_1.txt",
        "easy/dogs_1.txt",
        "hard/Cats (adv).txt",
        "hard/Dogs (adv).txt",
    ]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text.")
    found = [(e.group, e.label) for e in own.load(tmp_path, own.Labelling()).examples]
    assert found == [("cats", 1), ("dogs", 1), ("cats", 0), ("dogs", 0)]


def groups_of(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("Text.")
    corpus = own.load(folder, own.Labelling())
    return {example.group for example in corpus.examples}, corpus.note


def test_a_stray_file_does_not_break_the_groups(tmp_path):
    names = [f"{level}/{topic}-{level}.txt" for level in ("ele", "adv") for topic in "abcde"]
    assert groups_of(tmp_path, [*names, "ele/README.txt"])[0] == {*"abcde", "readme"}


def test_each_book_is_a_group(tmp_path):
    books = ["easy/ann", "easy/bob", "hard/cid", "hard/dee"]
    names = [f"{book}/ch{n}.txt" for book in books for n in (1, 2)]
    assert groups_of(tmp_path, names)[0] == {"ann", "bob", "cid", "dee"}


def test_a_level_that_is_named_differently_gets_a_note(tmp_path):
    names = ["easy/cat.txt", "medium/cat.txt", "hard/felis.txt"]
    assert "level hard shares no group" in groups_of(tmp_path, names)[1]
