"""Louis and Nenkova's (2009) correlations with Pyramid scores, redone on REALSumm."""

from benchmarks.common import print_table
from benchmarks.realsumm import realsumm_summaries
from dissoi.research.scoring.rouge import score_rouge
from dissoi.research.scoring.sources import score_reference_free
from dissoi.research.scoring.statistics import correlate_scores

# System-level Spearman on 48 inputs and 57 systems, as printed in lecture 13 of CIS 530/430.
LECTURE = {
    "js": -0.880,
    "topic_coverage": 0.795,
    "kl_summary_input": -0.763,
    "cosine": 0.712,
    "topic_density": 0.712,
    "topic_cosine": -0.699,
    "kl_input_summary": -0.688,
    "multinomial_likelihood": 0.222,
    "unigram_likelihood": -0.188,
    "rouge1_recall": 0.85,
    "rouge2_recall": 0.90,
    "words": "",
}


def correlations(rows, measure):
    return correlate_scores(
        rows[measure], rows["litepyramid"], systems=rows["system"], inputs=rows["doc_id"]
    )


def main():
    table = realsumm_summaries()
    table = table.assign(
        **score_reference_free(table["text"], table["source"]).rows,
        **score_rouge(table["text"], table["reference"], stem=True).rows,
        words=table["text"].str.count(r"\w+"),
    )
    rows = []
    for measure, printed in LECTURE.items():
        overall = correlations(table, measure)
        rows.append(
            {"measure": measure, "lecture": printed, "system level": overall["system_level"]}
            | {k: correlations(part, measure)["system_level"] for k, part in table.groupby("label")}
            | {"summary level": overall["summary_level"]}
        )
    print_table("Spearman correlation with LitePyramid scores: 25 systems, 100 articles", rows, 2)


if __name__ == "__main__":
    main()
