"""Parse a CSV with spaCy into the CoNLL-U that `--parses` reads. Needs spaCy and nothing else.

python benchmarks/spacy_parses.py arguments.csv argument arg_id > argkp.conllu
"""

import argparse
import csv
import sys

import spacy


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in ("file", "text", "id"):
        parser.add_argument(name)
    options = parser.parse_args()
    with open(options.file, encoding="utf-8-sig", newline="") as file:
        rows = [(" ".join(row[options.text].split()), row) for row in csv.DictReader(file)]
    sys.stdout.reconfigure(encoding="utf-8")
    pipeline = spacy.load("en_core_web_sm", disable=["ner"])
    for document, row in pipeline.pipe(rows, as_tuples=True):
        print(f"# newdoc id = {row[options.id]}")
        for sentence in document.sents:
            for number, word in enumerate(sentence, 1):
                head = 0 if word.head == word else word.head.i - sentence.start + 1
                tags = (word.lemma_, word.pos_, word.tag_, "_")
                print(number, word.text, *tags, head, word.dep_.lower(), "_", "_", sep="\t")
            print()


if __name__ == "__main__":
    main()
