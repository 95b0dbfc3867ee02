"""Campaigns planted among real texts: python -m benchmarks.campaigns [quality] [speed]

Letters, added paragraphs and independent comments come from separate parts of the shared texts.
"""

import sys
import time

import numpy as np
import pandas as pd

from benchmarks.common import DATA, print_table
from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from features.language import get_language
from features.sentences import split_sentences

FAMILIES = (5,) * 20 + (10,) * 10 + (20,) * 5 + (50, 50, 200, 500, 5000)
NAMES = ("Ana Ruiz", "Tobias Wrenfield", "Ines Harrowgate", "Kofi Ablorh", "Mei Tanabe")
SIGNATURES = ("\nSincerely,\n{}", "\n{}\n12 Mill Lane\n555-0142", " - {}", "\n{}, Ward 4")


def texts_of(half):
    """Alternate topics or texts of each source: sentences to build with, and whole comments."""

    def part(table, text, topic):
        table = table.dropna(subset=text).drop_duplicates(text)
        return table[text][pd.factorize(table[topic])[0] % 2 == half].tolist()

    editorials = part(pd.read_csv(DATA / "bitterlemons.csv"), "text", "id")
    independent = {
        "ArgKP": part(pd.read_csv(DATA / "argkp/arguments.csv"), "argument", "topic"),
        "ANES": part(pd.read_csv(DATA / "anes2008.csv.gz"), "text", "topic"),
        "Perspectrum": part(pd.read_csv(DATA / "perspectrum.csv.gz"), "text", "topic"),
        "Polis": part(pd.read_csv(DATA / "polis_comments.csv"), "comment-body", "comment-id"),
        "Bitterlemons": editorials[:80],
    }
    sentences = split_sentences(editorials[80:], get_language("en")).cut_from(editorials[80:])
    return [text for text in dict.fromkeys(sentences) if len(text.split()) > 7], independent


def senders_of(letter, senders, sentences, words, random):
    """Each changes up to a fifth of the words; a third add a paragraph, and half sign."""
    for _ in range(senders):
        edited = letter.split()
        for at in random.choice(len(edited), random.integers(len(edited) // 5 + 1), replace=False):
            word = words[random.integers(len(words))]
            edited[at] = (word, word, "", f"{edited[at]} {word}")[random.integers(4)]
        parts = [" ".join(edited)]
        if random.random() < 1 / 3:
            added = " ".join(sentences[at] for at in random.integers(len(sentences), size=3))
            parts.insert(random.integers(2), added)
        signature = SIGNATURES[random.integers(4)].format(NAMES[random.integers(5)])
        yield "\n\n".join(parts) + signature * (random.random() < 0.5)


def docket(sentences, families, random):
    sentences, words = sentences.copy(), " ".join(sentences).split()
    letters = [" ".join(sentences.pop() for _ in range(random.integers(2, 9))) for _ in families]
    return [
        (text, family)
        for family, (letter, senders) in enumerate(zip(letters, families, strict=True))
        for text in senders_of(letter, senders, sentences, words, random)
    ]


def campaigns_of(texts):
    return build_corpus(read_responses(texts), "en").campaign_of_row


def quality(halves=(0, 1)):
    for half in halves:
        sentences, independent = texts_of(half)
        planted = docket(sentences, FAMILIES, np.random.default_rng(half))
        others = [(text, source) for source, texts in independent.items() for text in texts]
        table = pd.DataFrame(planted + others, columns=["text", "origin"])
        table["found"] = campaigns_of(table["text"].tolist())
        sent, alone = table[: len(planted)], table[len(planted) :]
        # A family is the campaign that holds most of its senders, and a campaign is one family.
        pairs = sent[sent["found"] > 0].value_counts(["origin", "found"]).reset_index()
        best = pairs.drop_duplicates("origin").drop_duplicates("found").set_index("origin")["found"]
        right = sent["found"] == sent["origin"].map(best)
        sizes = sent["origin"].map(dict(enumerate(FAMILIES)))
        for title, shares, groups in (
            ("Senders in their family, by its size", right, sizes),
            ("Independent texts in any campaign", alone["found"] > 0, alone["origin"]),
        ):
            lines = [*shares.groupby(groups), ("all", shares)]
            rows = [{"of": str(name), "texts": len(v), "share": v.mean()} for name, v in lines]
            print_table(f"{title} ({('development', 'held out')[half]})", rows, digits=4)


def speed():
    """Half of each docket is campaigns; the rest is random runs of words, which share phrases."""
    sentences, random, rows = texts_of(0)[0], np.random.default_rng(0), []
    words = " ".join(sentences).split()
    campaigns_of([text for text, _ in docket(sentences, (5, 5), random)])
    for size in (10_000, 100_000):
        families = (5, 20, 75, 400, 4500) if size == 10_000 else (5, 20, 75, 400, 4500) * 10
        texts = [text for text, _ in docket(sentences, families, random)]
        starts = random.integers(len(words) - 4, size=(size - len(texts), 15)).tolist()
        texts += [" ".join(" ".join(words[at : at + 4]) for at in row) for row in starts]
        start = time.perf_counter()
        campaigns_of(texts)
        rows.append({"comments": size, "seconds": time.perf_counter() - start})
        rows[-1]["times the first"] = rows[-1]["seconds"] / rows[0]["seconds"]
    print_table("Reading, masking, splitting and finding campaigns", rows, digits=2)


if __name__ == "__main__":
    for name in sys.argv[1:] or ("speed",):
        {"quality": quality, "speed": speed}[name]()
