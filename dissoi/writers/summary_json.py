"""summary.json: a summary for programs."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from dissoi.results.summary import SummaryRecord, SurveyRecord

FORMAT = 2


def to_dict(summary: SummaryRecord | SurveyRecord) -> dict[str, Any]:
    if isinstance(summary, SurveyRecord):
        return {"format": FORMAT, "questions": list(map(to_dict, summary.questions))}
    return {
        "format": FORMAT,
        "signature": summary.signature,
        "question": summary.question,
        "encoder": summary.encoder,
        "judge": summary.judge,
        "essays": summary.essays,
        "frame_origin": summary.frame_origin,
        "audited": summary.audited,
        "accuracy": summary.accuracy and asdict(summary.accuracy),
        "discovery": summary.discovery and asdict(summary.discovery),
        "inference": summary.inference and asdict(summary.inference),
        "estimated": summary.estimated,
        "points": list(map(asdict, summary.points)),
        "unmatched": summary.unmatched and asdict(summary.unmatched),
        "sides": [
            asdict(side) | {"quotes": list(map(asdict, side.quotes))} for side in summary.sides
        ],
        "pairs": list(map(asdict, summary.pairs)),
        "common_ground": list(map(asdict, summary.common_ground)),
        "same_subject": list(map(asdict, summary.same_subject)),
        "themes": list(map(asdict, summary.themes)),
        "campaigns": list(map(asdict, summary.campaigns)),
        "needs_answer": list(map(asdict, summary.needs_answer)),
        "attachment_only": list(map(asdict, summary.attachment_only)),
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
