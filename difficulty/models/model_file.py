"""Model files: a JSON header and plain arrays. `docs/formats.md` describes them."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from difficulty.core.container import Contents, Format
from difficulty.core.errors import DifficultyError
from difficulty.core.locations import SHIPPED
from difficulty.models.additive import Additive
from difficulty.models.encoder_head import EncoderHead
from difficulty.models.network_predictor import NetworkPredictor
from difficulty.models.scale import Margins, Scale

FORMAT = Format("model", 1)
SHIPPED_MODELS = {name: SHIPPED / f"{name}.model" for name in ("default", "accurate")}
_ADDITIVE_ARRAYS = ("knots", "heights", "typical")


class Predictor(Protocol):
    """`values` are one text's features, but `scores` takes a row for each of many."""

    @property
    def typical(self) -> np.ndarray:
        """Each feature's mean in the training texts."""

    def scores(self, values: np.ndarray) -> np.ndarray: ...

    def explain(self, values: np.ndarray) -> tuple[float, np.ndarray]:
        """A base, and an effect for each feature, that add up to the score."""

    def interval(self, values: np.ndarray, score: float, words: int) -> tuple[float, float]: ...

    def level(self, values: np.ndarray, score: float, scale: Scale) -> str | None: ...

    def stored(self) -> Contents: ...


@dataclass(frozen=True)
class AdditivePredictor:
    """With a `head`, the encoder's effect is to be added to the features'."""

    additive: Additive
    margins: Margins
    head: EncoderHead | None = None

    @property
    def typical(self) -> np.ndarray:
        return self.additive.typical

    def scores(self, values: np.ndarray) -> np.ndarray:
        return self.additive.scores(values)

    def explain(self, values: np.ndarray) -> tuple[float, np.ndarray]:
        return self.additive.base, self.additive.effects(values[None])[0]

    def interval(self, values: np.ndarray, score: float, words: int) -> tuple[float, float]:
        return score - self.margins.at(words), score + self.margins.at(words)

    def level(self, values: np.ndarray, score: float, scale: Scale) -> str | None:
        return scale.name(score)

    def stored(self) -> Contents:
        meta = {"method": "additive", "base": self.additive.base, "margins": asdict(self.margins)}
        arrays = {name: getattr(self.additive, name) for name in _ADDITIVE_ARRAYS}
        if not self.head:
            return Contents(meta, arrays)
        # Under a method of its own, or a release without encoders would leave the head out.
        head = self.head.stored()
        return Contents(meta | {"method": "encoded", "head": head.meta}, arrays | head.arrays)

    @classmethod
    def restore(cls, contents: Contents) -> "AdditivePredictor":
        meta, arrays = contents.meta, contents.arrays
        additive = Additive(meta["base"], *(arrays[name] for name in _ADDITIVE_ARRAYS))
        head = EncoderHead.restore(Contents(meta["head"], arrays)) if "head" in meta else None
        return cls(additive, Margins(**meta["margins"]), head)


@dataclass(frozen=True)
class Model:
    """`knowledge_base` is the source and release that its features were computed with.

    A network has no features, and no knowledge base.
    """

    name: str
    features: tuple[str, ...]
    knowledge_base: Mapping[str, str]
    scale: Scale
    predictor: Predictor | NetworkPredictor
    keyphrases: str = "topicrank"
    version: str = ""

    def write(self, path: Path) -> None:
        """The version is a digest of the contents, so a retrained model has a new one."""
        stored = self.predictor.stored()
        meta: dict[str, Any] = {
            "name": self.name,
            "features": self.features,
            "knowledge_base": dict(self.knowledge_base),
            "keyphrases": self.keyphrases,
            "scale": asdict(self.scale),
            "predictor": stored.meta,
        }
        digest = hashlib.sha256(json.dumps(meta).encode())
        for array in stored.arrays.values():
            digest.update(array.tobytes())
        FORMAT.write(path, {**meta, "version": digest.hexdigest()[:8]}, stored.arrays)

    @classmethod
    def read(cls, path: Path) -> "Model":
        contents = FORMAT.read(path)
        meta = contents.meta
        # Copied, so that the file can be replaced while the model is in use.
        stored = Contents(
            meta["predictor"], {name: a.copy() for name, a in contents.arrays.items()}
        )
        return cls(
            meta["name"],
            tuple(meta["features"]),
            meta["knowledge_base"],
            Scale(**meta["scale"]),
            _restore(stored, path),
            meta["keyphrases"],
            meta["version"],
        )


def _restore(stored: Contents, path: Path) -> Predictor | NetworkPredictor:
    if stored.meta["method"] == "network":
        return NetworkPredictor.restore(stored)
    if stored.meta["method"] in ("additive", "encoded"):
        return AdditivePredictor.restore(stored)
    if stored.meta["method"] == "ensemble":
        from difficulty.models.ensemble_predictor import EnsemblePredictor  # loads scikit-learn

        return EnsemblePredictor.restore(stored)
    raise DifficultyError(f"{path} uses the method {stored.meta['method']!r}. Upgrade difficulty.")
