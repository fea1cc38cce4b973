import pytest

from difficulty.core.errors import DifficultyError
from difficulty.core.run_folder import read_metrics, writing_run


def write(folder, name, fail=False):
    with writing_run(folder) as writer:
        writer.csv(name, ["id", "value"], [["=1+1", float("nan")], ["b", -1.5]])
        if fail:
            raise KeyboardInterrupt
        writer.metrics({"score": float("nan")})


def files(folder):
    return {path.name for path in folder.rglob("*") if path.is_file()}


def test_a_new_run_replaces_the_old_one_and_nothing_else(tmp_path):
    write(tmp_path, "tables/old.csv")
    (tmp_path / "tables/notes.txt").touch()
    write(tmp_path, "new.csv")
    assert files(tmp_path) == {"notes.txt", "new.csv", "metrics.json"}
    assert (tmp_path / "new.csv").read_text() == "id,value\n'=1+1,\nb,-1.5\n"
    assert read_metrics(tmp_path)["score"] is None


def test_an_interrupted_run_leaves_the_old_one_whole(tmp_path):
    write(tmp_path, "old.csv")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, "new.csv", fail=True)
    assert files(tmp_path) == {"old.csv", "metrics.json"}


@pytest.mark.parametrize("name", ["features.csv", "metrics.json"])
def test_a_users_own_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(DifficultyError, match=name):
        write(tmp_path, "features.csv")
    assert (tmp_path / name).read_text() == "mine"
