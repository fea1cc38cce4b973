"""`nlp.add_pipe("difficulty")`. spaCy imports this by an entry point, so it must stay light."""

from spacy.language import Language
from spacy.tokens import Doc


class DifficultyComponent:
    """Sets `doc._.difficulty` to the score's fields, as a dict, which spaCy can serialise."""

    def __init__(self, model: str, kb: str) -> None:
        from difficulty.api.scorer import Scorer

        self._scorer = Scorer.load(model, kb=kb)

    def __call__(self, doc: Doc) -> Doc:
        doc._.difficulty = self._scorer.score_many([doc.text])[0].to_dict() | {"id": None}
        return doc


@Language.factory("difficulty", default_config={"model": "default", "kb": "wordnet"})
def make_component(nlp: Language, name: str, model: str, kb: str) -> DifficultyComponent:
    return DifficultyComponent(model, kb)


Doc.set_extension("difficulty", default=None, force=True)
