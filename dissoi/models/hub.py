"""Where a model's files come from: fetched and converted once, then read from disk."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from dissoi.errors import InputError
from dissoi.models.conversion import MANIFEST, NEEDED, POOLING, convert
from dissoi.progress import Progress, silent

DEFAULTS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "judge": "cross-encoder/nli-deberta-v3-xsmall",
}
_REVISIONS = {
    DEFAULTS["english"]: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    DEFAULTS["multilingual"]: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    DEFAULTS["judge"]: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
}
_PATIENCE = 4  # seconds
_LONGEST_WAIT = 86_400  # the HTTP client fails outright on a timeout of over 24 days


class UnavailableError(InputError):
    """The model is not on this machine, and the hub did not give it."""


def model_folder(model: str | Path, progress: Progress = silent) -> Path:
    """The converted copy of a key of `DEFAULTS`, a hub name or a folder."""
    source = Path(model)
    if model not in DEFAULTS and source.is_dir():
        if (source / MANIFEST).is_file():
            return source
        files = [file for name in (*NEEDED, POOLING) if (file := source / name).is_file()]
        state = [(file.resolve(), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return _converted(source.resolve().name, str(state), lambda: source)
    name = DEFAULTS.get(str(model), str(model))
    revision = _REVISIONS.get(name, "main")
    return _converted(name, revision, lambda: _download(name, revision, progress))


def export_defaults(out: Path, progress: Progress = silent) -> None:
    """A folder that `--embeddings` and `--judge` accept on a machine with no network."""
    for role in DEFAULTS:
        shutil.copytree(model_folder(role, progress), out / role, dirs_exist_ok=True)


def _converted(name: str, version: str, source: Callable[[], Path]) -> Path:
    from huggingface_hub import constants

    key = blake2b(f"{name} {version}".encode(), digest_size=8).hexdigest()
    folder = Path(constants.HF_ASSETS_CACHE, "dissoi", key)
    if (folder / MANIFEST).is_file():
        return folder
    files = source()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "model")
            draft.mkdir()
            convert(files, draft, name, identity=f"{key} {files.name}")
            with suppress(OSError):  # another process finished first
                draft.rename(folder)
    except InputError:
        raise
    except Exception as error:  # The libraries that read a model have no narrower base class.
        raise UnavailableError(f"Cannot load the model {name!r}: {error}") from error
    return folder


def _download(name: str, revision: str, progress: Progress) -> Path:
    import huggingface_hub as hub

    hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    hub.constants.HF_HUB_ETAG_TIMEOUT = min(hub.constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)
    progress(f"Fetching {name}", 0)
    try:
        # The download's own patience is set by the environment, and can be endless.
        address = hub.hf_hub_url(name, NEEDED[0], revision=revision)
        hub.get_hf_file_metadata(address, timeout=_PATIENCE)
        files = hub.snapshot_download(name, revision=revision, allow_patterns=[*NEEDED, POOLING])
    except Exception as error:  # The hub's errors and its HTTP client's share no narrower base.
        raise UnavailableError(
            f"The model {name!r} is not a folder, and could not be fetched from the Hugging Face "
            f"hub ({type(error).__name__})."
        ) from error
    finally:
        progress(f"Fetching {name}", 1)
    return Path(files)
