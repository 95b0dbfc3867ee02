"""The package's shape, and its top-level names beside a user's own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LIBRARIES = ["evaluation", "features", "lexrank", "tam"]


def python(folder, *arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_users_module_that_hides_a_library_is_named_and_not_run(name, tmp_path):
    (tmp_path / f"{name}.py").write_text("raise SystemExit('it ran')")
    error = python(tmp_path, "-c", "from dissoi import summarize").stderr
    assert f"{tmp_path / name}.py hides the package" in error


def test_the_module_runs_beside_such_files(tmp_path, example):
    for name in LIBRARIES:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('it ran')")
    options = ["--text", "answer", "--side", "stance", "--out", "out"]
    done = python(tmp_path, "-m", "dissoi", "summarize", example, *options)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out" / "report.html").exists()


def test_few_modules_stand_outside_the_folders():
    assert len(list((ROOT / "dissoi").glob("*.py"))) <= 6
