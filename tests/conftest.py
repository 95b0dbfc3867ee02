import hashlib
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

from dissoi.cli.app import main
from dissoi.models.choosing import choose_models
from dissoi.models.hub import DEFAULTS, UnavailableError, model_folder

ROOT = Path(__file__).parent.parent

# Numba's cache misses edits to a callee in another file, so key it by all kernel sources.
_sources = b"".join(path.read_bytes() for path in sorted((ROOT / "tam").glob("*.py")))
os.environ["NUMBA_CACHE_DIR"] = str(ROOT / ".numba_cache" / hashlib.sha1(_sources).hexdigest())

# Words alone, unless a test asks for `real_models`: quick, and with no need of a hub.
os.environ["DISSOI_EMBEDDINGS"] = "none"
os.environ.pop("DISSOI_JUDGE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def _fetched_models(tmp_path_factory):
    try:
        for role in DEFAULTS:
            model_folder(role)
    except UnavailableError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def real_models(_fetched_models, monkeypatch):
    """Makes the default models the default, as they are for users. Gives the English pair."""
    monkeypatch.setenv("DISSOI_EMBEDDINGS", "auto")
    monkeypatch.setenv("DISSOI_CACHE", str(_fetched_models))
    return choose_models()


@pytest.fixture(scope="session")
def example():
    return ROOT / "examples" / "car_free_centre.csv"


@pytest.fixture(scope="session")
def two_camps():
    """Synthetic answers whose two sides and three subjects each have their own words."""
    rng = np.random.default_rng(0)
    stances = {
        "Yes": "welcome fair hopeful progress benefit praise gain bright".split(),
        "No": "reject unfair fearful decline burden blame loss grim".split(),
    }
    subjects = [
        "bus tram fare route driver ticket".split(),
        "school teacher pupil lesson exam class".split(),
        "park tree pond lawn bench flower".split(),
    ]

    def answer(side):
        subject = subjects[rng.integers(3)]
        words = [*rng.choice(stances[side], 6), *rng.choice(subject, 4), "the", "of", "and"]
        return "We " + " ".join(rng.permutation(words)) + "."

    sides = rng.choice(list(stances), 160, p=[0.6, 0.4])
    return pd.DataFrame({"side": sides, "text": [answer(side) for side in sides]})


@pytest.fixture
def run_cli(monkeypatch, capsys):
    """Run `dissoi` in this process; gives the exit code, standard output and standard error."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["dissoi", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run
