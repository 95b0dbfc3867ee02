"""What `summarize` returns for several questions."""

from dataclasses import dataclass
from pathlib import Path

from dissoi.pipeline.showing import Shown, files_for_readers
from dissoi.pipeline.summary import Summary
from dissoi.results.summary import SurveyRecord
from dissoi.tables.output import write_outputs


@dataclass(frozen=True, repr=False, eq=False)
class Survey(Shown, SurveyRecord):
    questions: list[Summary]  # type: ignore[assignment]

    def save(self, folder: str | Path) -> None:
        """Each question's data files go in a numbered subfolder, under one report."""
        files = files_for_readers(self) | {
            f"{number}/{name}": write
            for number, summary in enumerate(self.questions, 1)
            for name, write in summary.data_files().items()
        }
        frames = [summary.frame_file for summary in self.questions]
        write_outputs(folder, files, inputs=[self.questions[0].respondents.source, *frames])
