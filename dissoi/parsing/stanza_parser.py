"""Texts to CoNLL-U with Stanza, which is an optional extra."""

import os
import shlex
import subprocess
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from dissoi.errors import InputError, import_extra
from dissoi.progress import Progress
from features.language import Language
from features.markup import plain
from features.sentences import split_sentences

_PROCESSORS = "tokenize,pos,lemma,depparse"
# About 150 words. The parser's memory grows with the square of a sentence's length.
_PIECE_CHARACTERS = 800
_BATCH_CHARACTERS = 30_000


def parse_texts(texts: Sequence[str], language: Language, progress: Progress) -> Iterator[str]:
    """The CoNLL-U sentences of each text, in order, parsed a batch at a time."""
    if not texts:
        return
    progress("Parsing", 0.0)
    pipeline = load_pipeline(language)
    start, size, done, total = 0, 0, 0, sum(map(len, texts))
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _BATCH_CHARACTERS or end == len(texts):
            yield from _parse_batch(pipeline, texts[start:end], language)
            start, size, done = end, 0, done + size
            progress("Parsing", done / max(total, 1))


def load_pipeline(language: Language) -> Any:
    """Load the models that are on disk; nothing is ever downloaded."""
    stanza = import_extra("stanza", "stanza")
    try:
        return stanza.Pipeline(
            language.code, processors=_PROCESSORS, download_method=None, logging_level="ERROR"
        )
    except (
        FileNotFoundError,
        ValueError,
        stanza.pipeline.core.PipelineRequirementsException,
    ) as error:
        raise InputError(
            f"Stanza has no models for {language.code!r} here. Download them once with:\n"
            f"{_download_command(language.code)}\n"
            "Or give parses from another parser with --parses."
        ) from error


def _download_command(code: str) -> str:
    words = [sys.executable, "-c", f'import stanza; stanza.download("{code}")']
    if os.name == "nt":  # its shells take only double quotation marks
        return subprocess.list2cmdline([word.replace('"', "'") for word in words])
    return shlex.join(words)


def _parse_batch(pipeline: Any, texts: Sequence[str], language: Language) -> list[str]:
    sentences = split_sentences(texts, language)
    pieces = [
        (owner, piece)
        for owner, sentence in zip(sentences.document, sentences.cut_from(texts), strict=True)
        for piece in textwrap.wrap(plain(sentence), _PIECE_CHARACTERS, break_on_hyphens=False)
    ]
    blocks: list[list[str]] = [[] for _ in texts]
    documents = pipeline.bulk_process([piece for _, piece in pieces]) if pieces else []
    for (owner, piece), document in zip(pieces, documents, strict=True):
        blocks[owner] += [_conllu(sentence.tokens, piece) for sentence in document.sentences]
    return ["".join(block) for block in blocks]


def _conllu(tokens: list[Any], text: str) -> str:
    lines = [f"# text = {text[tokens[0].start_char : tokens[-1].end_char]}"]
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        # Cut from the text, since Stanza replaces a very long token by <UNK>.
        surface, words = text[token.start_char : token.end_char], token.words
        joined = following is not None and following.start_char == token.end_char
        spacing = "SpaceAfter=No" if joined else None
        if len(words) > 1:
            lines.append(_line(f"{words[0].id}-{words[-1].id}", surface, *[None] * 7, spacing))
        for word in words:
            form, misc = (word.text, None) if len(words) > 1 else (surface, spacing)
            tags = (word.lemma, word.upos, word.xpos, word.feats)
            lines.append(_line(word.id, form, *tags, word.head, word.deprel, None, misc))
    return "\n".join(lines) + "\n\n"


def _line(*fields: object) -> str:
    return "\t".join("_" if field in (None, "") else str(field) for field in fields)
