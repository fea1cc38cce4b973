import pandas
import pytest

import difficulty


def test_a_series_keeps_its_index_and_a_bad_text_its_row():
    texts = pandas.Series(["The enzyme is in the water.", None, "?!"], index=[7, 7, 2])
    with pytest.warns(UserWarning, match="must be a str|no words"):
        table = difficulty.extract_features(texts)
    assert table.shape == (3, 20)
    assert table.index.tolist() == [7, 7, 2]
    assert table.isna().all(axis=1).tolist() == [False, True, True]
    assert table.attrs["knowledge_base"] == "WordNet 3.0"


def test_a_whole_table_is_not_taken_for_texts():
    with pytest.raises(TypeError, match="column"):
        difficulty.extract_features(pandas.DataFrame({"text": ["A cat."]}))


def test_the_graph_marks_concepts_with_their_place(small_snapshot):
    graph = difficulty.concept_graph("Look at this cell.", kb=small_snapshot)
    assert set(graph) == {"Cell_(biology)", "Nucleus", "Water"}
    assert graph.nodes["Cell_(biology)"] == {
        "concept": True, "keyphrase": "cell", "start": 13, "end": 17, "score": 1
    }  # fmt: skip


def test_every_public_name_exists():
    assert all(getattr(difficulty, name) for name in difficulty.__all__)
