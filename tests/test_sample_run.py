"""The first run that a user makes, as a real process, and the notebooks that read it."""

import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

import difficulty
from difficulty.corpora import sample

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def workplace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    command = [sys.executable, "-m", "difficulty.run", "sample"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "model-written" in done.stdout
    assert "Warning" not in done.stderr
    return folder


def test_shap_values_add_up_to_the_prediction(workplace):
    run = difficulty.load_run(workplace / "runs/sample")
    values = run.shap_values()
    predicted = run.predictions.loc[values.instance_names, "ENSEMBLE"].to_numpy()
    assert values.base_values + values.values.sum(axis=1) == pytest.approx(predicted, abs=1e-9)
    assert values.feature_names == list(run.features)[3:]


def test_the_report_is_one_file_with_every_figure(workplace):
    addresses = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attributes):
            addresses.extend(value for name, value in attributes if name in ("src", "href"))

    page = (workplace / "runs/sample/report.html").read_text("utf-8")
    Parser().feed(page)
    images = [address for address in addresses if not address.startswith("#")]
    assert all(address.startswith("data:image/png") for address in images)
    assert len(images) == len(list((workplace / "runs/sample/figures").iterdir())) >= 8
    assert "model-written" in page


@pytest.mark.filterwarnings("ignore:Jupyter is migrating")
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs(workplace, path):
    nbclient = pytest.importorskip("nbclient", reason="the notebooks extra is not installed")
    notebook = pytest.importorskip("nbformat").read(path, as_version=4)
    nbclient.execute(notebook, cwd=workplace)
    shown = {
        kind for c in notebook.cells for o in c.get("outputs", ()) for kind in o.get("data", ())
    }
    assert ("image/png" if "shap" in path.stem else "text/html") in shown


def test_the_saved_ensemble_repeats_the_runs_predictions(workplace):
    run = difficulty.load_run(workplace / "runs/sample")
    texts = {example.document.id: example.document.text for example in sample.load().examples}
    scorer = difficulty.Scorer.load(run.model_path)
    for name, label in run.predictions["ENSEMBLE"][:6].items():
        result = scorer.explain(texts[name])
        assert result.level == run.metrics["levels"][label]
        assert result.score == pytest.approx(2 - label, abs=0.5)
