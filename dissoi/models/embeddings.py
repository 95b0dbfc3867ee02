"""Sentence embeddings from an ONNX model on the Hugging Face hub or in a folder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from dissoi.errors import InputError, import_extra
from dissoi.progress import Progress, silent
from features.markup import plain

ALIASES = {
    "english": "Xenova/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_MAX_TOKENS = 128
_BATCH = 32


def embed(texts: Sequence[str], model: str | Path, progress: Progress = silent) -> np.ndarray:
    """One unit float32 row per text: the mean of its first 128 tokens' vectors.

    `model` is "english", "multilingual", a hub name, or a folder with the same files.
    """
    tokenizer, session = _load(str(model))
    wanted = {given.name for given in session.get_inputs()}
    vectors = np.zeros((len(texts), session.get_outputs()[0].shape[-1]), dtype=np.float32)
    # Texts of like length share a batch, so that little of it is padding.
    order = np.argsort([len(text) for text in texts], kind="stable")
    for start in range(0, len(texts), _BATCH):
        batch = order[start : start + _BATCH]
        encoded = tokenizer.encode_batch([plain(texts[at]) for at in batch.tolist()])
        ids = np.array([text.ids for text in encoded], dtype=np.int64)
        mask = np.array([text.attention_mask for text in encoded], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        tokens = session.run(None, {name: feed[name] for name in wanted})[0]
        vectors[batch] = (tokens * mask[:, :, None]).sum(axis=1)
        progress("Embedding", (start + len(batch)) / len(texts))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)


@cache
def _load(model: str) -> tuple[Any, Any]:
    runtime = import_extra("onnxruntime", "embeddings")
    tokenizers = import_extra("tokenizers", "embeddings")
    folder = Path(model) if Path(model).is_dir() else _download(ALIASES.get(model, model))
    network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
    if network is None or not (folder / _TOKENIZER).is_file():
        raise InputError(f"The model {model!r} needs {_TOKENIZER} and {' or '.join(_NETWORKS)}.")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / _TOKENIZER))
        tokenizer.truncation = tokenizers.Truncation(_MAX_TOKENS)
        tokenizer.padding = tokenizers.Padding()
        compiled = tokenizer.compile()
        session = runtime.InferenceSession(network, providers=["CPUExecutionProvider"])
    except Exception as error:  # Neither library has a narrower base class.
        raise InputError(f"Cannot load the model {model!r}: {error}") from error
    return compiled, session


def _download(name: str) -> Path:
    hub = import_extra("huggingface_hub", "embeddings")
    try:
        return Path(hub.snapshot_download(name, allow_patterns=[_TOKENIZER, *_NETWORKS]))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name!r} is not a folder, and could not be fetched from the Hugging Face hub "
            f"({type(error).__name__}). Give a folder, a hub name, or {' or '.join(ALIASES)}."
        ) from error
