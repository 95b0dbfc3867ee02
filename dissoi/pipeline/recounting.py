"""`--frame` and `--codes`: points that the analyst gives, in place of proposed ones."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dissoi.answers.responses import Responses
from dissoi.coding.codes import CodeColumns, Codes, read_codes
from dissoi.coding.describing import Proposals
from dissoi.coding.frame_file import frame_path, read_frame
from dissoi.coding.teaching import Teaching, teach
from dissoi.errors import InputError
from dissoi.frame.counting import Counter, count
from dissoi.frame.proposing import propose
from dissoi.frame.reading import Reading
from dissoi.results.coding import CHECKED, Frame, Matches
from dissoi.tables.grid import name_key


@dataclass(frozen=True)
class Given:
    """What the analyst gives for one question."""

    frame: Frame | None
    frame_file: Path | None
    codes: Codes | None
    notes: list[str]

    @property
    def origin(self) -> str:
        return "coded" if self.codes else "given" if self.frame else "proposed"


@dataclass(frozen=True)
class Counted:
    counter: Counter  # with codes, it has only the points that a given frame brings
    frame: Frame
    matches: Matches
    teaching: Teaching | None = None


def refuse_beside_given_points(frame: Any, codes: Any, **others: Any) -> None:
    """`others` are the options that choose points in their own way."""
    for given, value in (("frame", frame), ("codes", codes)):
        for other in (name for name, own in others.items() if own and value is not None):
            if (given, other) != ("frame", "about"):
                raise InputError(f"--{given} gives the points, so it cannot go with --{other}.")


def given_for(questions: Sequence[Responses], frame: Any) -> list[Given]:
    """Several questions take a frame each, or the folder of their earlier results."""
    sources = [frame] * len(questions)
    if isinstance(frame, list | tuple) and (
        len(questions) > 1 or any(isinstance(source, os.PathLike) for source in frame)
    ):
        sources = list(frame)
    if len(questions) > 1 and frame is not None and (sources[0] is frame or len(sources) == 1):
        is_folder = isinstance(sources[0], str | os.PathLike) and Path(sources[0], "1").is_dir()
        sources = [Path(sources[0], str(at + 1)) for at in range(len(questions)) if is_folder]
    if len(sources) != len(questions):
        raise InputError(
            "Give one --frame for each --text, in the same order, or the folder of an earlier "
            "summary of the same questions."
        )
    return list(map(_given, questions, sources, strict=True))


def count_points(reading: Reading, given: Given, n_points: int | None) -> Counted:
    """The frame comes back with its commonest point first."""
    if given.codes is None:
        counter, matches = count(reading, given.frame or propose(reading, n_points))
        return Counted(counter, counter.frame, matches)
    frame = given.frame or Frame([], [])
    if given.codes.is_ticked and not given.frame:  # their labels are mostly people's own words
        frame = Frame(given.codes.labels, [[] for _ in given.codes.labels])
    counter, matches = count(reading, frame)
    proposals = Proposals(counter.frame, matches)
    teaching = teach(reading.corpus, given.codes, proposals, reading.models.encoder, reading.seed)
    return Counted(counter, teaching.frame, teaching.matches, teaching)


def _given(responses: Responses, source: Any) -> Given:
    frame = None if source is None else read_frame(source)
    given = Given(frame, frame_path(source), None, [])
    if responses.codes is not None:
        columns = CodeColumns(responses.columns["codes"], responses.codes, responses.audit_columns)
        codes = read_codes(columns, responses.texts, frame.labels if frame else [])
        return replace(given, codes=codes)
    if any(name_key(header) == name_key(CHECKED) for header, _ in responses.audit_columns):
        given.notes.append(f"The table's audit is not used. To use it, add --codes {CHECKED}.")
    return given
