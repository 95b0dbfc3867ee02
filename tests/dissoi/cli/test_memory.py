import subprocess
import sys

import pytest

from dissoi.cli import app


def test_a_failed_allocation_is_explained(run_cli, monkeypatch):
    def allocate():
        raise MemoryError

    monkeypatch.setattr(app, "app", allocate)
    status, _, error = run_cli()
    assert (status, "ran out of memory" in error) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="ulimit -v holds only on Linux")
@pytest.mark.parametrize(("kilobytes", "status"), [(200_000, 2), (8_000_000, 0)])
def test_under_a_cap_a_run_finishes_or_says_why_not(kilobytes, status, example, tmp_path):
    command = [sys.executable, "-m", "dissoi", "summarize", example, "--text", "answer"]
    command += ["--side", "stance", "--out", tmp_path]
    capped = ["sh", "-c", f'ulimit -v {kilobytes}; exec "$@"', "sh", *command]
    done = subprocess.run(capped, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)
    assert ("out of memory" in done.stderr) == bool(status)
