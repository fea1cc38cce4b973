import os
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from difficulty.concepts.protocols import Identity
from difficulty.concepts.snapshot_writer import Facts, write_snapshot
from difficulty.core.dataset import Dataset
from difficulty.corpora import sample
from difficulty.models.classifiers import CLASSIFIERS, Classifier


@pytest.fixture(scope="session")
def mirror():
    """The folder that stands in for GitHub. Tests never download a corpus."""
    folder = os.environ.get("DIFFICULTY_MIRROR", "")
    if not folder or not Path(folder).is_dir():
        pytest.skip("DIFFICULTY_MIRROR does not name a folder with a copy of the corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def neural():
    if not all(map(find_spec, ["torch", "huggingface_hub", "safetensors", "tokenizers"])):
        pytest.skip("the neural extra is not installed")


@pytest.fixture(scope="session")
def encoder_extra():
    if not all(map(find_spec, ["onnxruntime", "huggingface_hub", "tokenizers"])):
        pytest.skip("the encoder extra is not installed")


@pytest.fixture(scope="session")
def stored():
    """A small file of each released format version. They are never rewritten."""
    return Path(__file__).parent / "stored"


@pytest.fixture(scope="session")
def small_snapshot(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.kb"
    cell, prison = "Cell_(biology)", "Prison_cell"
    facts = Facts(
        identity=Identity("Small world", "1"),
        root="Root",
        redirects=[("H2O", "Eau"), ("Eau", "Water"), ("Loop", "Pool"), ("Pool", "Loop")],
        links=[
            *[(cell, "Nucleus"), (cell, "H2O"), (cell, "Water"), (cell, cell), ("Eau", "Water")],
            *[("Nucleus", cell), ("Émile", cell), (prison, "Water")],
        ],
        subjects=[
            *[(cell, "Biology"), ("Water", "Science"), ("Nucleus", "Organelles")],
            *[("Émile", "Science"), ("Émile", "Organelles"), (prison, "Island")],
        ],
        broader=[("Science", "Root"), ("Biology", "Science"), ("Organelles", "Biology")],
        abstracts=[("Émile", "He studied organelles, and more organelles, for science.")],
        phrases=[
            ("cell", cell, 30),
            ("cell", prison, 10),
            ("water", "H2O", 50),
            ("nucleus", "Nucleus", 5),
        ],
        contexts=[
            (cell, {"nucleu": 6}, 10),
            (prison, {"guard": 2}, 2),
            ("Water", {"wet": 988}, 988),
        ],
    )
    write_snapshot(facts, path)
    return path


@pytest.fixture
def newsela_folder(tmp_path):
    """A made-up corpus in the official layout: 12 whole articles, a short one and a Spanish one."""
    root = tmp_path / "newsela" / "newsela_article_corpus_2016-01-29"
    (root / "articles").mkdir(parents=True)
    texts = [example.document.text for example in sample.load().examples]
    listed = ["slug,language,title,grade_level,version,filename"]
    for story, (language, versions) in enumerate([*[("en", 6)] * 12, ("en", 4), ("es", 5)]):
        for version in range(versions):
            name = f"story-{story}.{language}.{version}.txt"
            listed.append(f'story-{story},{language},"A, title",{12 - version}.0,{version},{name}')
            body = "\n\n".join(texts[3 * story + (version + half) // 3] for half in (0, 1))
            noise = (
                '## A Heading\n\n<img src="https://example.org/a.png">\n\nhttps://example.org\n\n'
            )
            (root / "articles" / name).write_text(noise + body, "utf-8")
    (root / "articles_metadata.csv").write_text("\n".join(listed))
    return root.parent


@pytest.fixture
def quick_classifiers(monkeypatch):
    """Shrink the forests and boosters, for runs in this process."""
    for name, classifier in CLASSIFIERS.items():
        if "n_estimators" in classifier.space:
            small = Classifier(
                lambda make=classifier.make: make().set_params(n_estimators=3),
                {**classifier.space, "n_estimators": [2, 4]},
            )
            monkeypatch.setitem(CLASSIFIERS, name, small)


@pytest.fixture(scope="session")
def planted():
    """Make 40 groups of 3 levels, with noise in every column and the label in `signal` alone."""

    def make(names, signal, seed=0, strength=2.0):
        generator = np.random.default_rng(seed)
        labels, groups = np.tile([0, 1, 2], 40), np.repeat(np.arange(40), 3)
        values = generator.normal(size=(120, len(names)))
        values[:, names.index(signal)] += strength * labels
        return Dataset(tuple(names), values, labels, groups, 3)

    return make
