"""Word vectors, from the token table of a small public encoder or from a GloVe file."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from difficulty.core.errors import DifficultyError, MissingExtraError
from difficulty.models.glove import read_glove

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_DIMENSIONS = 160


@dataclass(frozen=True)
class Vectors:
    """Where a network's word vectors come from, and for how many of the commonest English words."""

    glove: Path | None = None
    common_words: int = 30_000

    @property
    def name(self) -> str:
        return self.glove.name if self.glove else MODEL

    @cached_property
    def identity(self) -> str:
        if not self.glove:
            return f"{MODEL} {_DIMENSIONS} {self.common_words}"
        with self.glove.open("rb") as file:
            return f"{hashlib.file_digest(file, 'sha256').hexdigest()} {self.common_words}"

    def look_up(self, words: Sequence[str]) -> dict[str, np.ndarray]:
        """In the order given, less the words that a GloVe file lacks."""
        if self.glove:
            return read_glove(self.glove, words)
        return dict(zip(words, word_vectors(words, _DIMENSIONS), strict=True))


def word_vectors(words: Sequence[str], dimensions: int) -> np.ndarray:
    """The mean of each word's pieces, on the table's main axes, scaled to unit spread."""
    try:
        from huggingface_hub import hf_hub_download
        from safetensors import safe_open
        from tokenizers import Tokenizer
    except ImportError as error:
        raise MissingExtraError("Loading word vectors", "neural") from error
    try:
        paths = [hf_hub_download(MODEL, name) for name in ("tokenizer.json", "model.safetensors")]
    except OSError as error:
        raise DifficultyError(f"Cannot download {MODEL} from Hugging Face: {error}") from error
    tokenizer = Tokenizer.from_file(paths[0])
    tokenizer.no_padding()
    with safe_open(paths[1], "numpy") as weights:
        table = weights.get_tensor("embeddings.word_embeddings.weight").astype(float)
    table -= table.mean(axis=0)
    table = table @ np.linalg.eigh(table.T @ table)[1][:, : -dimensions - 1 : -1]
    table /= table.std()
    pieces = tokenizer.encode_batch(list(words), add_special_tokens=False)
    return np.array([table[piece.ids].sum(axis=0) / max(len(piece.ids), 1) for piece in pieces])
