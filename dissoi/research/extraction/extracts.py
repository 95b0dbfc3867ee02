"""From a table to the sentences that a selector picks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from dissoi.answers.responses import Status
from dissoi.errors import InputError, blamed_on_input
from dissoi.research.extraction.comments import read_comments
from dissoi.research.extraction.documents import Documents, join_by_row, read_documents
from dissoi.research.extraction.selector import Selector
from dissoi.tables.categories import choose_sides, tidy_categories
from dissoi.tables.cells import as_text
from dissoi.tables.output import terminal_text, write_csv, write_outputs
from dissoi.tables.table import Source, path_of
from features.markup import plain
from features.matrices import sum_rows, word_features
from features.tokens import tokenize
from lexrank.selectors import EVERYDAY_SETTINGS, SELECTORS, select

FILES = ("extracts.csv", "rows.csv")
_ROWS_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Extracts:
    """Rows count from 1, and each quote is `cell[start:end]` of its row."""

    method: str
    quotes: pd.DataFrame  # row, id, side, start, end, text, scope
    rows: pd.DataFrame  # row, id, side, status, summary; one line for each row of the input
    notes: list[str]  # what was left out, and why
    inputs: list[Path | None]

    def __repr__(self) -> str:
        shown = self.quotes
        if (shown["scope"] == "row").all():
            shown = shown[shown["row"].isin(shown["row"].unique()[:_ROWS_SHOWN])]
        lines = []
        for side, quotes in shown.groupby("side", sort=False):
            lines += [plain(side)] if side else []
            lines += [f"  [{plain(quote.id)}] {plain(quote.text)}" for quote in quotes.itertuples()]
        if more := len(self.quotes) - len(shown):
            lines.append(f"  … and {more:,} more")
        counts = self.rows["status"].value_counts()
        tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
        lines += ["", f"Method: {self.method}. Rows: {tally}.", *self.notes]
        return terminal_text("\n".join(lines))

    def save(self, folder: str | Path) -> None:
        writers = (lambda to: write_csv(self.quotes, to), lambda to: write_csv(self.rows, to))
        write_outputs(folder, dict(zip(FILES, writers, strict=True)), inputs=self.inputs)


def extract(
    data: Source,
    *,
    text: str | None = None,
    id: str | None = None,
    method: str | None = None,
    quotes: int = 3,
    pool: bool = False,
    side: str | None = None,
    comments: str | None = None,
    comments_file: Source | None = None,
    comments_id: str | None = None,
    model: Selector | str | Path | None = None,
    sheet: str | None = None,
    language: str | None = None,
) -> Extracts:
    """Pick up to `quotes` sentences from each row, from all rows (`pool`) or from each `side`.

    `comments` is a column of `data`, or of `comments_file`, whose column `comments_id` holds
    the `id` of the text commented on. `model` is a trained selector or its file.
    """
    has_comments = comments is not None or comments_file is not None
    each_row = not pool and side is None
    classic = "lexrank" if each_row else "kl"
    default = "comments-kl" if has_comments else "supervised" if model is not None else classic
    method = (method or default).strip().lower()
    _check_method(method, has_comments, model is not None, side is not None)
    if quotes < 1:
        raise InputError(f"--quotes must be at least 1, not {quotes}.")
    if comments_file is None and comments_id is not None:
        raise InputError("--comments-id is a column of --comments-file. Name that file.")
    if comments_file is not None and comments_id is None and (side is not None or not pool):
        raise InputError(
            "Say which text each comment is about with --comments-id, or use all with --pool."
        )
    files = [data, comments_file, None if isinstance(model, Selector) else model]
    selector = Selector.load(model) if isinstance(model, str | Path) else model
    columns = {"text": text, "id": id, "side": side}
    columns["comments"] = comments if comments_file is None else None
    documents = read_documents(data, columns, sheet, language)

    names, group_of_row = _groups(documents, each_row)
    groups, n_groups = group_of_row[documents.spans.document], group_of_row.max() + 1
    status = np.array([status.label for status in Status], dtype=object)[documents.status]
    status[documents.status == Status.ANSWER] = "used"
    status[(status == "used") & (group_of_row < 0)] = "no side"
    # A text no longer than its summary is its own summary.
    whole = (np.bincount(groups)[groups] <= quotes) if each_row else np.zeros(len(groups), bool)
    tokens = tokenize(documents.sentences, documents.language)
    words = word_features(tokens, stop_words=False)
    open_to_choice, comment_counts, notes = ~whole & (groups >= 0), None, []
    lacking = "only function words"

    if has_comments:
        cells = documents.table.cells
        if comments_file is None:
            remarks, about = cells["comments"].to_pylist(), np.arange(len(status))
        else:
            remarks, linked = read_comments(comments_file, comments, comments_id, cells.get("id"))
            about = np.zeros(len(remarks), dtype=int) if linked is None else linked
        if strays := (about < 0).sum():
            notes.append(f"Comments left out because no text has their id: {strays:,}.")
        counts = word_features(tokenize(remarks, documents.language), stop_words=False)
        comment_counts = sum_rows(
            counts.aligned_to(words.names), np.append(group_of_row, -1)[about], n_groups
        )
        shared = sum_rows(words.counts, groups, n_groups).multiply(comment_counts).sum(axis=1)
        open_to_choice &= shared[groups] > 0
        lacking = "no related comment"

    with blamed_on_input():
        summaries = select(
            method,
            np.ones((len(groups), 1)) if method == "lead" else words.counts,
            quotes,
            groups,
            mask=open_to_choice,
            scores=selector.scores(documents, tokens) if selector else None,
            comments=comment_counts,
            **EVERYDAY_SETTINGS,
        )
    picks = np.concatenate([np.flatnonzero(whole), *summaries])
    status[(status == "used") & ~np.isin(group_of_row, groups[picks])] = lacking
    picks = np.sort(picks) if each_row else picks
    sides = np.array([*names, ""])[group_of_row] if names else np.full(len(status), "")
    scope = "row" if each_row else "side" if names else "all"
    inputs = [path.absolute() for file in files if file is not None and (path := path_of(file))]
    return Extracts(method, *_tables(documents, picks, sides, status, scope), notes, [*inputs])


def _check_method(method: str, has_comments: bool, has_model: bool, has_sides: bool) -> None:
    if method not in SELECTORS:
        raise InputError(f"Unknown --method {method!r}. Use one of: {', '.join(SELECTORS)}.")
    for needed, given, option in (
        (method.startswith("comments-"), has_comments, "--comments"),
        (method == "supervised", has_model, "--model"),
    ):
        if needed != given:
            raise InputError(f"--method {method} {'needs' if needed else 'takes no'} {option}.")
    if method in ("comparative", "contrastive") and not has_sides:
        raise InputError(f"--method {method} compares sides. Name their column with --side.")


def _groups(documents: Documents, each_row: bool) -> tuple[list[str], np.ndarray]:
    """The sides' names, if any, and for each row the summary that it feeds, or -1."""
    cells, n_rows = documents.table.cells, len(documents.status)
    if "side" not in cells:
        return [], np.arange(n_rows) if each_row else np.zeros(n_rows, dtype=int)
    given, is_answer = tidy_categories(cells["side"]), documents.status == Status.ANSWER
    names = given.categories[choose_sides(given, is_answer, None, documents.table.headers["side"])]
    return names.tolist(), given.set_categories(names).codes.astype(int)


def _tables(
    documents: Documents, picks: np.ndarray, sides: np.ndarray, status: np.ndarray, scope: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    numbers = np.arange(1, len(status) + 1)
    ids = pd.array(documents.table.cells.get("id") or as_text(numbers), dtype="str")
    rows, starts, ends = (field[picks] for field in documents.spans)
    texts = as_text(documents.sentences).take(picks)
    summaries = pd.array(join_by_row(texts, rows, len(status)), dtype="str")
    quotes = {"row": rows + 1, "id": ids[rows], "side": sides[rows], "start": starts, "end": ends}
    return (
        pd.DataFrame(quotes | {"text": pd.array(texts, dtype="str"), "scope": scope}),
        pd.DataFrame(
            {"row": numbers, "id": ids, "side": sides, "status": status, "summary": summaries}
        ),
    )
