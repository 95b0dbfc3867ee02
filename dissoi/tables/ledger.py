"""What earlier runs wrote to a folder, which tells their results from a person's own work."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path, PurePosixPath

LEDGER = "dissoi-files.json"
Run = dict[str, str]  # each file's path within the folder and its SHA-256, the main file first


def read_runs(folder: Path) -> list[Run]:
    """Files that are gone are left out, and so is any path that leads out of the folder."""
    with suppress(FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        runs = json.loads((folder / LEDGER).read_bytes())["runs"]
        return [{name: run[name] for name in run if _is_within(folder, name)} for run in runs]
    return []


def write_runs(runs: list[Run], path: Path) -> None:
    content = {"format": 1, "runs": [run for run in runs if run]}
    path.write_bytes(json.dumps(content, indent=1).encode() + b"\n")


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_within(folder: Path, name: str) -> bool:
    path = folder / PurePosixPath(name)
    return path.is_file() and path.parent.resolve().is_relative_to(folder.resolve())
