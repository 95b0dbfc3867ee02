"""summary.json: a summary for programs."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from dissoi.results.summary import SummaryRecord

FORMAT = 1


def to_dict(summary: SummaryRecord) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "signature": summary.signature,
        "discovery": summary.discovery and asdict(summary.discovery),
        "inference": summary.inference and asdict(summary.inference),
        "estimated": summary.estimated,
        "sides": [
            asdict(side) | {"quotes": [asdict(quote) for quote in side.quotes]}
            for side in summary.sides
        ],
        "pairs": [asdict(pair) for pair in summary.pairs],
        "themes": [asdict(theme) for theme in summary.themes],
        "campaigns": [asdict(campaign) for campaign in summary.campaigns],
        "rows": len(summary.rows),
        "statuses": summary.statuses,
        "columns": summary.columns,
        "settings": summary.settings,
        "notes": summary.notes,
    }


def render_json(summary: SummaryRecord) -> bytes:
    content = json.dumps(
        to_dict(summary), indent=1, ensure_ascii=False, allow_nan=False, default=np.generic.item
    )
    return f"{content}\n".encode()
