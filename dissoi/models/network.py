"""A converted model, run on every core."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from dissoi.errors import InputError
from dissoi.models.conversion import MANIFEST
from dissoi.models.deberta import LAYERS, Deberta
from dissoi.progress import Progress
from tam.blas import one_thread

_MOST_TOKENS = 128
_TOKENS_A_BATCH = 512


class Network:
    """Opening reads only the manifest, so a run whose results are all cached loads no weights."""

    def __init__(self, folder: Path, workers: int | None = None) -> None:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        self.name: str = manifest["name"]
        self.identity: str = manifest["identity"]
        self.classes: dict[str, dict[str, Any]] = manifest["classes"]
        self._first_token: bool = manifest["first_token"]
        self._typed_tokens: bool = manifest["typed_tokens"]
        self._folder = folder
        self._workers = workers or _cores()

    def run(
        self, inputs: Sequence[str] | Sequence[tuple[str, str]], stage: str, progress: Progress
    ) -> np.ndarray:
        """A row for each text or pair: a classifier's last hidden layer, or the pooled tokens."""
        tokenizer, engine = _load(self._folder, self._workers)
        encoded = tokenizer.encode_batch(list(inputs))
        tokens = [list(one.ids) for one in encoded]

        def forward(batch: list[int]) -> np.ndarray:
            if isinstance(engine, Deberta):
                return engine.pooled(np.array([tokens[at] for at in batch]))
            types = [list(encoded[at].type_ids) for at in batch] if self._typed_tokens else None
            output = engine.forward_batch([tokens[at] for at in batch], token_type_ids=types)
            if self.classes:
                return np.array(output.pooler_output)
            states = np.asarray(output.last_hidden_state)
            return states[:, 0].copy() if self._first_token else states.mean(axis=1)

        batches = _batches([len(one) for one in tokens])
        parts = []
        with one_thread(), ThreadPoolExecutor(self._workers) as threads:
            for part in threads.map(forward, batches):
                parts.append(part)
                progress(stage, len(parts) / len(batches))
        return np.concatenate(parts)[np.argsort(np.concatenate(batches))]


def _batches(lengths: list[int]) -> list[list[int]]:
    """Only inputs of one length share a batch: none is padded, so none sways another."""
    batches = []
    longest_first = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    for length, group in groupby(longest_first, key=lengths.__getitem__):
        members, size = list(group), _TOKENS_A_BATCH // length
        batches += [members[start : start + size] for start in range(0, len(members), size)]
    return batches


def _cores() -> int:
    from joblib import cpu_count

    return int(os.environ.get("OMP_NUM_THREADS") or cpu_count())


@cache
def _load(folder: Path, workers: int) -> tuple[Any, Any]:
    import tokenizers

    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.truncation = tokenizers.Truncation(_MOST_TOKENS)
        tokenizer.padding = None
        if (folder / LAYERS).is_file():
            return tokenizer.compile(), Deberta(folder)
        import ctranslate2

        engine = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=workers, intra_threads=1
        )
        return tokenizer.compile(), engine
    except Exception as error:  # Neither library has a narrower base class.
        raise InputError(f"Cannot load the model in {folder}: {error}") from error
