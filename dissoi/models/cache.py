"""Results kept between runs, by a hash of what they were computed from. It holds no text."""

import os
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
import platformdirs

MOST_ENTRIES = 300_000  # about 250 MB if all are vectors
_KEYS_A_QUERY = 10_000


def remembered[Item: Hashable](
    source: str, items: Sequence[Item], compute: Callable[[list[Item]], np.ndarray]
) -> np.ndarray:
    """A float32 row for each of one or more items, computing those not yet seen from `source`.

    Fresh rows are rounded as stored ones are, so the cache never changes a result.
    """
    keys = {item: _key(source, item) for item in dict.fromkeys(items)}
    rows = _read(list(keys.values()))
    if missing := [item for item, key in keys.items() if key not in rows]:
        computed = compute(missing).astype("<f2")
        fresh = {keys[item]: row.tobytes() for item, row in zip(missing, computed, strict=True)}
        _write(fresh)
        rows |= fresh
    joined = b"".join([rows[keys[item]] for item in items])
    return np.frombuffer(joined, "<f2").reshape(len(items), -1).astype(np.float32)


def _key(source: str, item: Hashable) -> bytes:
    return blake2b(ascii((source, item)).encode(), digest_size=16).digest()


def _connect() -> sqlite3.Connection:
    folder = Path(os.environ.get("DISSOI_CACHE") or platformdirs.user_cache_dir("dissoi"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / "results.sqlite"
    file.touch(mode=0o600)
    database = sqlite3.connect(file)
    database.execute("CREATE TABLE IF NOT EXISTS results (key BLOB UNIQUE, value BLOB)")
    return database


# A cache that cannot be read or written costs time, never the run.
def _read(keys: list[bytes]) -> dict[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    with suppress(OSError, sqlite3.Error), closing(_connect()) as database:
        for start in range(0, len(keys), _KEYS_A_QUERY):
            some = keys[start : start + _KEYS_A_QUERY]
            marks = ",".join("?" * len(some))
            found.update(database.execute(f"SELECT * FROM results WHERE key IN ({marks})", some))
    return found


def _write(rows: dict[bytes, bytes]) -> None:
    with suppress(OSError, sqlite3.Error), closing(_connect()) as database, database:
        database.executemany("INSERT OR IGNORE INTO results VALUES (?, ?)", rows.items())
        database.execute(
            "DELETE FROM results WHERE rowid <= (SELECT max(rowid) FROM results) - ?",
            (MOST_ENTRIES,),
        )
