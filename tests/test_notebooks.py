import json
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
each_notebook = pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem
)


@each_notebook
def test_is_saved_without_outputs_and_imports_only_the_public_face(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert set(re.findall(r"(?m)^(?:from|import) (\S+)", code)) - {"pandas"} == {"dissoi"}


@each_notebook
def test_runs_on_the_examples_alone(path, tmp_path):
    for module in ("ipykernel", "matplotlib"):
        pytest.importorskip(module, reason=f"running the notebooks needs {module}")
    nbclient = pytest.importorskip("nbclient", reason="running the notebooks needs nbclient")
    import nbformat

    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "notebooks").mkdir()
    notebook = nbformat.read(path, as_version=4)
    nbclient.execute(notebook, cwd=tmp_path / "notebooks", timeout=300)

    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        assert not [output.text for output in outputs if output.get("name") == "stderr"]
        if cell.source.startswith("plot_"):
            assert ["image/png" in output.data for output in outputs] == [True]
    assert any("text/html" in output.get("data", {}) for output in _outputs(notebook))


def _outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]
