"""The saved form of a model: a zip of plain arrays with a kind and a format number."""

import json
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

FORMAT = 2
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    NotImplementedError,
)


def pack(value: Any) -> np.ndarray:
    """JSON as an array of bytes."""
    return np.frombuffer(json.dumps(value, default=np.generic.item).encode(), dtype=np.uint8)


def unpack(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())


def within(arrays: dict[str, np.ndarray], prefix: str) -> dict[str, np.ndarray]:
    """The arrays whose names start with `prefix`, named without it."""
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}


def save(
    path: str | Path, kind: str, arrays: dict[str, np.ndarray], *, compressed: bool = True
) -> None:
    everything: dict[str, Any] = {"kind": np.array(kind), "format": np.array(FORMAT), **arrays}
    with open(path, "wb") as file:
        (np.savez_compressed if compressed else np.savez)(file, **everything)


def load[Model](
    path: str | Path, kind: str, build: Callable[[dict[str, np.ndarray]], Model]
) -> Model:
    """Read a file of this kind, or raise a ValueError that says why not.

    `build` gets every array, with "format" among them, and must read all formats so far.
    """
    with open(path, "rb") as file:
        try:
            arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
            found, version = str(arrays["kind"]), int(arrays["format"])
            if found == kind and 1 <= version <= FORMAT:
                return build(arrays)
        except _DAMAGE as error:
            raise ValueError(f"{path} is not a {kind} file, or is damaged.") from error
    if found != kind:
        raise ValueError(f"{path} is a {found} file, not a {kind} file.")
    raise ValueError(
        f"{path} has format {version}, and this version reads up to {FORMAT}. Upgrade Dissoi."
    )
