import pytest

from difficulty.core.errors import DifficultyError
from difficulty.corpora import cefr


def test_the_public_labels_load(mirror):
    assert [len(cefr.sentences(part)) for part in ("train", "dev", "test")] == [7178, 1366, 1460]
    assert len(cefr.sentences("train", permissive=True)) == 5990
    assert (cefr.word_levels()["dog"], cefr.word_levels()["timid"]) == (0, 4)


def test_a_users_passages_need_cefr_levels(tmp_path):
    (path := tmp_path / "own.csv").write_text("text,level\nI am here., a1\nAlas.,C2\n")
    assert cefr.own_passages(path) == [("I am here.", (0,)), ("Alas.", (5,))]
    path.write_text("text,level\nI am here.,easy\n")
    with pytest.raises(DifficultyError, match=r"row 2.*'easy'"):
        cefr.own_passages(path)
