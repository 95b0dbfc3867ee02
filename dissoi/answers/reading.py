"""From columns of strings to responses: what each row is, whose side it is on, what it copies."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from dissoi.answers.non_answers import classify
from dissoi.answers.responses import NO_SIDE, Campaign, Responses, Status
from dissoi.errors import InputError
from dissoi.results.respondents import Respondents
from dissoi.tables.categories import choose_sides, tidy_categories
from dissoi.tables.cells import in_one_piece, is_blank
from dissoi.tables.table import Source, path_of, read_columns
from dissoi.tables.weights import parse_weights
from features.duplicates import find_campaigns, find_originals


def read_responses(
    source: Source,
    *,
    text: str | None = None,
    side: str | None = None,
    id: str | None = None,
    sides: str | Sequence[str] | None = None,
    sheet: str | None = None,
    weight: str | None = None,
    by: str | None = None,
    group: str | None = None,
    label: str | None = None,
) -> Responses:
    """Read a file, a folder, standard input ("-"), a DataFrame, a Series or a list of texts."""
    path = path_of(source)
    wanted = {"text": text, "side": side, "id": id, "weight": weight, "by": by, "group": group}
    wanted["label"] = label
    is_folder = path is not None and path.is_dir()
    if is_folder:
        wanted |= {"text": text or "text", "side": side or "side", "id": id or "id"}
    cells, headers = read_columns(source, wanted, sheet=sheet, needs="text")
    cells = {option: in_one_piece(column) for option, column in cells.items()}
    if is_folder and side is None and _fewer_than_two(cells["side"]):
        del cells["side"], headers["side"]
    if sides is not None and "side" not in cells:
        raise InputError("--sides picks values of the side column. Name that column with --side.")

    texts = cells["text"]
    status = classify(texts)
    if not (status == Status.ANSWER).any():
        raise InputError(
            f"The column {headers['text']!r} holds no answers: every cell is empty, a non-answer "
            "or without words. Is it the right --text?"
        )
    categories = {
        name: tidy_categories(cells[name])
        for name in ("side", "by", "group", "label")
        if name in cells
    }
    side_names, side_of_row = [], np.full(len(texts), NO_SIDE)
    if (given := categories.get("side")) is not None:
        chosen = choose_sides(given, status == Status.ANSWER, sides, headers["side"])
        side_names = given.categories[chosen].tolist()
        side_of_row = given.set_categories(side_names).codes.astype(np.int64)
        if sides is not None:
            status[(given.codes >= 0) & (side_of_row == NO_SIDE)] = Status.OTHER_SIDE

    is_answer = status == Status.ANSWER
    weights = np.ones(len(texts))
    if "weight" in cells:
        weights = parse_weights(cells["weight"], is_answer, headers["weight"])
    answers, original = np.flatnonzero(is_answer), np.arange(len(texts))
    answer_texts = texts if is_answer.all() else texts.take(answers)
    originals = find_originals(answer_texts, side_of_row[answers])
    original[answers] = answers[originals]
    campaigns = [answers[rows] for rows in find_campaigns(answer_texts, originals)]
    ids = cells["id"] if "id" in cells else pa.array(np.arange(1, len(texts) + 1)).cast(pa.string())
    respondents = Respondents(
        ids=ids.to_pylist(),
        weights=weights,
        given_sides=given,
        subgroups=categories.get("by"),
        groups=categories.get("group"),
        true_sides=categories.get("label"),
        source=path and path.absolute(),
    )
    return Responses(
        respondents=respondents,
        columns=headers,
        texts=texts.to_pylist(),
        status=status,
        side_names=side_names,
        sides=side_of_row,
        original=original,
        campaigns=[Campaign(int(original[rows[0]]), rows) for rows in campaigns],
    )


def _fewer_than_two(cells: pa.Array) -> bool:
    return (~is_blank(cells.unique())).sum() < 2
