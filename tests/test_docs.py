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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_option_and_public_name_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)

    def flags(command):
        yield from (
            flag for param in command.params for flag in param.opts if flag.startswith("--")
        )
        for subcommand in getattr(command, "commands", {}).values():
            yield from flags(subcommand)

    wanted = {*flags(typer.main.get_command(app)), *dissoi.__all__}
    assert {name for name in wanted if not re.search(rf"{name}(?![\w-])", manual)} == set()
    assert all(getattr(dissoi, name) for name in dissoi.__all__)
