"""Scores on the terminal and on disk."""

import json
import math
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from dissoi.output import terminal_text, write_csv, write_outputs
from dissoi.reading.table import path_of
from dissoi.scoring.scores import Scores

_ROWS_SHOWN = 20


def scores_json(scores: Scores) -> str:
    values = {name: value if math.isfinite(value) else None for name, value in scores.items()}
    saved = {"format": 1, "signature": scores.signature, "scores": values, "notes": scores.notes}
    return json.dumps(saved, indent=2) + "\n"


def scores_text(scores: Scores) -> str:
    width = max(map(len, scores))
    lines = [f"{name:{width}}  {_number(value):>9}" for name, value in scores.items()]
    # The short tables that explain a score: how sides were matched, which units were missed.
    if 0 < len(scores.rows) <= 3:
        rows = _detail(scores)
        lines += ["", "\t".join(rows.columns)]
        for row in rows.head(_ROWS_SHOWN).fillna("-").itertuples(index=False):
            lines.append("\t".join(_number(c) if isinstance(c, float) else str(c) for c in row))
        if len(rows) > _ROWS_SHOWN:
            lines.append(f"and {len(rows) - _ROWS_SHOWN} more; --out writes them all")
    return terminal_text("\n".join([*lines, "", *scores.notes, scores.signature]))


def save_scores(scores: Scores, folder: Path, inputs: Iterable[str]) -> None:
    table = _detail(scores) if scores.rows else pd.DataFrame([scores.overall])
    write_outputs(
        folder,
        {
            "scores.json": lambda path: path.write_bytes(scores_json(scores).encode()),
            "scores.csv": lambda path: write_csv(table, path),
        },
        inputs=[path_of(source) for source in inputs],
    )


def _detail(scores: Scores) -> pd.DataFrame:
    table = pd.DataFrame(scores.rows)
    if "missed" in table:
        table["missed"] = table["missed"].map("; ".join)
    return table


def _number(value: float) -> str:
    if math.isnan(value):
        return "n/a"
    return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:.4f}"
