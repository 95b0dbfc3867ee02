"""Scores on the terminal and on disk."""

import json
import math
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from dissoi.research.scoring.scores import Scores, detail
from dissoi.tables.output import write_csv, write_outputs
from dissoi.tables.table import path_of


def scores_json(scores: Scores) -> str:
    values = {name: value if math.isfinite(value) else None for name, value in scores.items()}
    saved = {"format": 1, "signature": scores.signature, "scores": values, "notes": scores.notes}
    return json.dumps(saved, indent=2) + "\n"


def save_scores(scores: Scores, folder: Path, inputs: Iterable[str]) -> None:
    table = detail(scores) if scores.rows else pd.DataFrame([scores.overall])
    write_outputs(
        folder,
        {
            "scores.json": lambda path: path.write_bytes(scores_json(scores).encode()),
            "scores.csv": lambda path: write_csv(table, path),
        },
        inputs=[path_of(source) for source in inputs],
    )
