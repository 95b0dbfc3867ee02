import re
import shlex
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.cli.parse import parse as parse_verb
from dissoi.errors import InputError
from dissoi.parsing import stanza_parser
from dissoi.parsing.feature_sets import sentence_features
from dissoi.pipeline.parse import parse
from features.language import get_language

RAMBLE = " ".join(["we need the bus to the town and more trams"] * 300)
TEXTS = [
    "I don't like the plan. It's <b>bad</b> for shops &amp; cafés.",
    "",
    "Absolutely",
    "n/a",
    "# newdoc id = 9\n\nCars\tkill  people " + "x" * 1200,
    RAMBLE,
    "Absolutely",
]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    pd.DataFrame({"id": [f"r{n}" for n in range(1, 8)], "text": TEXTS}).to_csv(path, index=False)
    return path


class ChainParser:
    """Stands in for a pipeline where only the files are under test: each word heads the next."""

    def __init__(self):
        self.seen, self.stop_at = [], None

    def bulk_process(self, texts):
        if self.stop_at in texts:
            raise KeyboardInterrupt
        self.seen += texts
        return [SimpleNamespace(sentences=[SimpleNamespace(tokens=self.tokens(t))]) for t in texts]

    def tokens(self, text):
        tags = dict.fromkeys(["lemma", "upos", "xpos", "feats"]) | {"deprel": "dep"}
        return [
            SimpleNamespace(
                start_char=found.start(),
                end_char=found.end(),
                words=[SimpleNamespace(id=at + 1, head=at, **tags)],
            )
            for at, found in enumerate(re.finditer(r"\S+", text))
        ]


@pytest.fixture
def chain_parser(monkeypatch):
    parser = ChainParser()
    monkeypatch.setattr(stanza_parser, "load_pipeline", lambda language: parser)
    monkeypatch.setattr(stanza_parser, "_BATCH_CHARACTERS", 1)
    return parser


def assert_file_gives_the_tuples_of_parsing_on_the_spot(table, path):
    corpus = build_corpus(read_responses(table, text="text", id="id"))
    from_file = sentence_features(corpus, "full-tuples", parses=path)
    on_the_spot = sentence_features(corpus, "full-tuples")
    assert from_file.names == on_the_spot.names
    assert (from_file.counts != on_the_spot.counts).nnz == 0
    per_document = np.bincount(corpus.sentences.document, from_file.counts.sum(axis=1))
    assert per_document.all()
    assert per_document[corpus.document_of_row[TEXTS.index(RAMBLE)]] > 1500


def test_a_real_stanza_pipeline_through_the_command(table, tmp_path):
    try:
        stanza_parser.load_pipeline(get_language("en"))
    except InputError as error:
        pytest.skip(f"needs Stanza and an English model (see benchmarks/tiny_stanza.py): {error}")
    app, out = typer.Typer(), tmp_path / "parses.conllu"
    app.command()(parse_verb)
    result = CliRunner().invoke(
        app, [str(table), "--text", "text", "--id", "id", "--out", str(out)]
    )
    assert result.exit_code == 0, result.output
    written = out.read_text("utf-8")
    assert re.findall(r"^# newdoc id = (.*)", written, re.M) == ["r1", "r3", "r4", "r5", "r6", "r7"]
    assert "\tnsubj\t" in written
    assert_file_gives_the_tuples_of_parsing_on_the_spot(table, out)


def test_missing_models_name_the_download_command(table, tmp_path, monkeypatch):
    stanza = pytest.importorskip("stanza")
    pipeline = stanza.Pipeline
    monkeypatch.setattr(stanza, "Pipeline", lambda *a, **k: pipeline(*a, dir=str(tmp_path), **k))
    with pytest.raises(InputError, match=r"stanza\.download\(.en.\)"):
        parse(table, text="text", out=tmp_path)


def test_missing_extra_names_the_install_command(table, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(InputError, match=r"pip install .*\[stanza\]"):
        parse(table, text="text", out=tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("out", ["folder", "new/parses.conllu.gz"])
def test_written_parses_read_back(chain_parser, table, tmp_path, out):
    result = parse(table, text="text", id="id", out=tmp_path / out)
    assert (result.rows, result.parsed) == (6, 5)
    assert list(result.path.parent.iterdir()) == [result.path]
    assert max(map(len, chain_parser.seen)) <= 800
    assert_file_gives_the_tuples_of_parsing_on_the_spot(table, result.path)


@pytest.mark.parametrize("lost_bytes", [0, 1, 9, 10, 11, 40])
def test_an_interrupted_run_resumes_to_the_same_bytes(chain_parser, table, tmp_path, lost_bytes):
    whole = parse(table, text="text", out=tmp_path / "whole.conllu")
    out, journal = tmp_path / "parses.conllu", tmp_path / "parses.conllu.part"
    chain_parser.stop_at = "n/a"
    with pytest.raises(KeyboardInterrupt):
        parse(table, text="text", out=out)
    assert not out.exists()
    journal.write_bytes(journal.read_bytes()[: -lost_bytes or None])
    chain_parser.stop_at = None
    assert parse(table, text="text", out=out).parsed == (4 if lost_bytes else 3)
    assert out.read_bytes() == whole.path.read_bytes()


def test_only_changed_rows_are_parsed_again(chain_parser, table, tmp_path):
    parse(table, text="text", out=tmp_path)
    chain_parser.seen.clear()
    table.write_text(table.read_text("utf-8").replace("r3,Absolutely", "r3,Never ever"), "utf-8")
    parse(table, text="text", out=tmp_path)
    assert chain_parser.seen == ["Never ever"]


def test_other_files_are_never_overwritten(chain_parser, table, tmp_path):
    theirs = tmp_path / "gold.conllu"
    theirs.write_text("# newdoc id = 1\n")
    for out in (table, theirs):
        before = out.read_bytes()
        with pytest.raises(InputError, match="another --out"):
            parse(table, text="text", out=out)
        assert out.read_bytes() == before


def test_the_download_command_is_quoted_for_the_platform(monkeypatch):
    monkeypatch.setattr(sys, "executable", r"C:\My Tools\python.exe")
    monkeypatch.setattr(stanza_parser, "os", SimpleNamespace(name="nt"))
    on_windows = r'''"C:\My Tools\python.exe" -c "import stanza; stanza.download('de')"'''
    assert stanza_parser._download_command("de") == on_windows
    monkeypatch.setattr(stanza_parser, "os", SimpleNamespace(name="posix"))
    words = [sys.executable, "-c", 'import stanza; stanza.download("de")']
    assert shlex.split(stanza_parser._download_command("de")) == words
