"""Word vectors from the token table of a small public encoder, loaded by name."""

from collections.abc import Sequence

import numpy as np

from difficulty.core.errors import DifficultyError, MissingExtraError

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def word_vectors(words: Sequence[str], dimensions: int) -> np.ndarray:
    """The mean of each word's pieces, on the table's main axes, scaled to unit spread."""
    try:
        from huggingface_hub import hf_hub_download
        from safetensors import safe_open
        from tokenizers import Tokenizer
    except ImportError as error:
        raise MissingExtraError("Training the GCN", "neural") from error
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
