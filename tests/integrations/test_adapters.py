import pickle

import pandas
import pytest
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import difficulty
from difficulty.corpora import sample

EXAMPLES = [example for example in sample.load().examples[:30] if example.label != 1]
TEXTS = [example.document.text for example in EXAMPLES]


def test_the_transformer_clones_pickles_and_names_its_features():
    extractor = pickle.loads(pickle.dumps(clone(difficulty.FeatureExtractor(features="all"))))
    table = pandas.DataFrame({"body": TEXTS[:2]}, index=[5, 9])
    found = extractor.set_output(transform="pandas").fit_transform(table)
    expected = difficulty.extract_features(table["body"], features="all")
    pandas.testing.assert_frame_equal(found, expected, check_names=False, check_column_type=False)


def test_the_transformer_works_in_a_pipeline():
    steps = (difficulty.FeatureExtractor(), SimpleImputer(), StandardScaler(), LogisticRegression())
    model = make_pipeline(*steps).fit(TEXTS[:-2], [example.label for example in EXAMPLES[:-2]])
    assert model.predict(TEXTS[-2:]).tolist() == [0, 2]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_spacy_finds_the_component_by_its_entry_point(tmp_path):
    spacy = pytest.importorskip("spacy", reason="the spacy extra is not installed")
    nlp = spacy.blank("en")
    nlp.add_pipe("difficulty")
    nlp.to_disk(tmp_path)
    scored, empty = spacy.load(tmp_path).pipe([TEXTS[0], ""])
    copied = spacy.tokens.Doc(nlp.vocab).from_bytes(scored.to_bytes())
    assert copied._.difficulty["score"] == difficulty.score(TEXTS[0]).score
    assert empty._.difficulty["error"] == "The text has no words."
