"""Settings for the whole test run, doctests included."""

import os
from importlib.util import find_spec

import pytest

# Doctests import every module, and these need an extra.
_NEEDS = {
    "core/cluster.py": "distributed",
    "experiments/science.py": "torch",
    "experiments/science_findings.py": "torch",
    "experiments/science_networks.py": "torch",
    "models/gcn_training.py": "torch",
    "models/network_layers.py": "torch",
    "models/network_training.py": "torch",
    "models/networks.py": "torch",
    "training/network_trainer.py": "torch",
    "integrations/spacy_component.py": "spacy",
    "web": "fastapi",
}
collect_ignore = [f"difficulty/{path}" for path, need in _NEEDS.items() if not find_spec(need)]


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIFFICULTY_HOME", str(tmp_path_factory.mktemp("home")))
        # Not addresses, so a test that names no server of its own fails before it sends anything.
        patch.setenv("DIFFICULTY_SPOTLIGHT_URL", "no outside service in tests")
        patch.setenv("DIFFICULTY_SPARQL_URL", "no outside service in tests")
        yield


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("DIFFICULTY_FORBID_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
