"""The manual's examples run, its links lead somewhere, and its reference is complete."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

import dissoi
from dissoi.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Programs that follow a released manual keep working, so its examples run as well.
RELEASED = (ROOT / "tests" / "released" / "examples-0.1.0.txt").read_text("utf-8")
TEXTS = {page.name: page.read_text("utf-8") for page in PAGES} | {
    f"0.1.0-{part.split()[0]}": part for part in RELEASED.split("\n## ")[1:]
}


@pytest.mark.parametrize("page", [page for page, text in TEXTS.items() if EXAMPLE.search(text)])
def test_examples_run(page, tmp_path, monkeypatch, run_cli):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in EXAMPLE.findall(TEXTS[page]):
        if language == "python":
            exec(compile(code, page, "exec"), names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            if words := shlex.split(line, comments=True):
                assert words[0] == "dissoi", line
                status, _, error = run_cli(*words[1:])
                assert status == 0, f"{line}\n{error}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_reference_has_every_option_and_public_name():
    def missing(names, *pages):
        text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
        return {name for name in names if not re.search(rf"{name}(?![\w-])", text)}

    def flags(commands):
        params = (param for command in commands.values() for param in command.params)
        return {flag for param in params for flag in param.opts if flag.startswith("--")}

    verbs = typer.main.get_command(app).commands
    assert missing({*flags(verbs), *dissoi.__all__}, "reference.md") == set()
    assert missing(flags(verbs["evaluate"].commands), "reference.md", "evaluation.md") == set()
    assert all(getattr(dissoi, name) for name in dissoi.__all__)
