import pytest

from difficulty.core.errors import DifficultyError
from difficulty.corpora import newsela


def test_only_english_articles_with_versions_0_to_4_are_kept(newsela_folder):
    corpus = newsela.load(newsela_folder)
    assert len(corpus.examples) == 60
    assert [e.document.id for e in corpus.examples[:5]] == [f"story-0.en.{n}" for n in range(5)]
    assert [e.label for e in corpus.examples[:5]] == [0, 1, 2, 3, 4]


def test_images_and_bare_links_are_removed(newsela_folder):
    text = newsela.load(newsela_folder).examples[0].document.text
    assert "A Heading" in text
    assert "example.org" not in text


def test_without_the_files_it_says_how_to_get_them(tmp_path):
    with pytest.raises(DifficultyError, match=r"(?s)on request.*--data.*onestop.*sample"):
        newsela.load(tmp_path)


def test_a_missing_article_is_named(newsela_folder):
    next(newsela_folder.rglob("story-3.en.2.txt")).unlink()
    with pytest.raises(DifficultyError, match=r"story-3\.en\.2\.txt"):
        newsela.load(newsela_folder)
