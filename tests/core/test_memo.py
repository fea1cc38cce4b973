from difficulty.core import memo


def test_a_result_is_worked_out_once_until_the_memory_is_full(monkeypatch):
    monkeypatch.setattr(memo, "_AT_MOST", 2)
    asked = []
    double = memo.remembered(lambda word: asked.append(word) or word * 2)
    assert list(map(double, "abaca")) == ["aa", "bb", "aa", "cc", "aa"]
    assert asked == list("abca")
