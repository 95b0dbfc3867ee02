"""`dissoi parse`: a table's texts to one CoNLL-U file, resumably."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import Status
from dissoi.errors import InputError
from dissoi.parsing.files import read_text
from dissoi.parsing.stanza_parser import parse_texts
from dissoi.progress import Progress, silent
from dissoi.tables.output import check_outputs, write_file
from dissoi.tables.table import Source

# Each document carries a digest of its text, after a format number.
_DIGEST = "# dissoi_text = 1:"
_DOCUMENT = re.compile(rf"^{_DIGEST}(\w+)\n((?:(?!# newdoc).*\n)*+)(?<=\n\n)", re.MULTILINE)
_FINISHED = "# newdoc\n"


class ParseResult(NamedTuple):
    path: Path
    rows: int  # those with words, which are all in the file
    parsed: int  # distinct texts that no earlier run had parsed


def parse(
    data: Source,
    *,
    out: str | Path,
    text: str | None = None,
    id: str | None = None,
    sheet: str | None = None,
    language: str | None = None,
    progress: Progress = silent,
) -> ParseResult:
    """Parse a table with Stanza into `out`: a CoNLL-U file, or a folder for parses.conllu.

    Every row with words is parsed, copies and non-answers too, so that the file suits any
    options. Texts that an earlier run parsed, whether or not it finished, are not parsed again.
    """
    responses = read_responses(data, text=text, id=id, sheet=sheet, keep_contacts=True)
    path = Path(out).expanduser()
    if path.is_dir() or not path.suffix:
        path /= "parses.conllu"
    journal = path.with_name(f"{path.name}.part")
    check_outputs(path.parent, [path.name, journal.name], inputs=[responses.respondents.source])
    chosen = build_corpus(responses, language).language
    digests = {
        row: hashlib.sha256(f"{chosen.code} {cell}".encode()).hexdigest()[:24]
        for row, (cell, status) in enumerate(zip(responses.texts, responses.status, strict=True))
        if status not in (Status.EMPTY, Status.NO_WORDS)
    }
    known = _finished_documents(path) | _journalled_documents(journal)
    missing = {key: responses.texts[row] for row, key in digests.items() if key not in known}
    parsed = parse_texts(list(missing.values()), chosen, progress)
    for key, sentences in zip(missing, parsed, strict=True):
        known[key] = sentences
        _append(journal, f"\n{_DIGEST}{key}\n{sentences}{_FINISHED}")

    def write(draft: Path) -> None:
        with pa.output_stream(draft) as stream:  # the name's ending chooses the compression
            for row, key in digests.items():
                row_id = " ".join(responses.respondents.ids[row].split())
                stream.write(f"# newdoc id = {row_id}\n{_DIGEST}{key}\n{known[key]}".encode())

    write_file(path, write, inputs=[responses.respondents.source])
    journal.unlink(missing_ok=True)
    return ParseResult(path, len(digests), len(missing))


def _append(journal: Path, entry: str) -> None:
    try:
        journal.parent.mkdir(parents=True, exist_ok=True)
        with journal.open("ab") as file:
            file.write(entry.encode())
    except OSError as error:
        raise InputError(f"Cannot write {journal}: {error}") from error


def _finished_documents(path: Path) -> dict[str, str]:
    text = read_text(path) if path.exists() else ""
    if text and _DIGEST not in text:
        raise InputError(f"{path} exists and dissoi parse did not write it. Choose another --out.")
    return dict(_DOCUMENT.findall(text))


def _journalled_documents(journal: Path) -> dict[str, str]:
    """The entries that were written to their end; an interrupt may have cut one at any byte."""
    text = journal.read_text("utf-8", errors="replace") if journal.exists() else ""
    entries = (_DIGEST + entry for entry in text.split(f"\n{_DIGEST}")[1:])
    whole = (entry for entry in entries if entry.endswith(f"\n{_FINISHED}"))
    return dict(found for entry in whole for found in _DOCUMENT.findall(entry))
