"""What a client may ask: the JSON bodies of requests."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from difficulty.api.scorer import Scorer
from difficulty.core.results import Explanation, Score
from difficulty.readers.limits import check
from difficulty.web import limits

# Any constraint makes pydantic refuse half a surrogate pair, which no reply could encode.
Text = Annotated[str, Field(min_length=0)]
Term = Annotated[str, Field(max_length=limits.TERM_CHARACTERS)]
Terms = Annotated[list[Term], Field(max_length=limits.KNOWN_TERMS, fail_fast=True)]
Grade = Annotated[float | None, Field(ge=0, le=20, allow_inf_nan=False)]


class ScoreQuestion(BaseModel):
    # A misspelt field would otherwise give a plausible answer to another question.
    model_config = ConfigDict(extra="forbid", strict=True)

    text: Text

    def score(self, scorer: Scorer) -> Score:
        return scorer.score(self._checked_text())

    def _checked_text(self) -> str:
        check(len(self.text), limits.CHARACTERS, "characters")
        return self.text


class ExplainQuestion(ScoreQuestion):
    known: Terms = []
    glossary: Terms = []
    target_grade: Grade = None

    def explain(self, scorer: Scorer) -> Explanation:
        text = self._checked_text()
        return scorer.explain(
            text, known=self.known, target_grade=self.target_grade, glossary=self.glossary
        )
