import re
from pathlib import Path

from write_feature_docs import PAGE, page

ROOT = Path(__file__).parent.parent


def test_the_list_of_features_is_the_catalogues():
    assert PAGE.read_text("utf-8") == page(), "run pipelines/write_feature_docs.py"


def test_every_link_between_pages_leads_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("datasets/*.md")]
    broken = [
        (path.name, target)
        for path in pages
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text("utf-8"))
        if not (path.parent / target).exists()
    ]
    assert broken == []
