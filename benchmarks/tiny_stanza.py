"""Train a tiny English Stanza pipeline, for testing `dissoi parse` without the published models.

    python -m benchmarks.tiny_stanza FOLDER
    STANZA_RESOURCES_DIR=FOLDER pytest tests/dissoi/test_parse.py

It learns from 2,001 sentences for a few minutes and parses badly: never use it for results.
"""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

import torch
from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.utils.datasets import conllu_to_text, contract_mwt, prepare_tokenizer_data

from benchmarks.common import DATA

HELD_OUT = 100
PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
SMALL_NETWORK = (
    "--lang en --no_pretrain --no_char --hidden_dim 48 --deep_biaff_hidden_dim 32 "
    "--num_layers 1 --dropout 0.1 --word_dropout 0.1 --word_cutoff 2 --optim adam --lr 0.01 "
    "--word_emb_dim 48 --no_second_optim --max_steps 300 --eval_interval 100"
)


def prepare(work):
    sentences = gzip.decompress((DATA / "ud_ewt_dev.conllu.gz").read_bytes()).decode()
    sentences = sentences.strip().split("\n\n")
    for name, part in (("train", sentences[HELD_OUT:]), ("dev", sentences[:HELD_OUT])):
        stem = f"{work}/{name}"
        Path(f"{stem}.conllu").write_text("\n\n".join(part) + "\n\n", "utf-8")
        conllu_to_text.convert_text(f"{stem}.conllu", f"{stem}.txt")
        prepare_tokenizer_data.main(
            [f"{stem}.txt", f"{stem}.conllu", "-o", f"{stem}.labels", "-m", f"{stem}.json"]
        )
        contract_mwt.contract_mwt(f"{stem}.conllu", f"{stem}.contracted.conllu")


def train(work, folder):
    files = "--train_file {0}/train.conllu --output_file {0}/out.conllu --eval_file {0}/dev"
    trainers = {
        "tokenize": (
            tokenizer,
            "--txt_file {0}/train.txt --label_file {0}/train.labels --mwt_json_file {0}/train.json "
            "--dev_txt_file {0}/dev.txt --dev_label_file {0}/dev.labels --lr0 0.01 --steps 300 "
            "--dev_conll_gold {0}/dev.conllu --conll_file {0}/out.conllu --eval_steps 100 "
            "--lang en --hidden_dim 24 --emb_dim 16 --dropout 0.1 --unit_dropout 0.05",
        ),
        "mwt": (mwt_expander, files + ".contracted.conllu --gold_file {0}/dev.conllu --dict_only"),
        "pos": (tagger, f"{files}.conllu {SMALL_NETWORK} --batch_size 32"),
        "lemma": (lemmatizer, files + ".conllu --dict_only"),
        "depparse": (parser, f"{files}.conllu {SMALL_NETWORK} --batch_size 400 --no_checkpoint"),
    }
    for name, (trainer, options) in trainers.items():
        saving = ["--save_dir", str(folder / "en" / name), "--save_name", "tiny.pt"]
        filled = [option.format(work) for option in options.split()]
        trainer.main([*filled, *saving, "--shorthand", "en_tiny"])


def main():
    arguments = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    arguments.add_argument("folder", type=Path, help="a new folder for the models")
    folder = arguments.parse_args().folder.resolve()
    folder.mkdir(parents=True)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as work:
        prepare(work)
        train(work, folder)
    english = {name: {"tiny": {}} for name in PROCESSORS}
    english["packages"] = {"default": dict.fromkeys(PROCESSORS, "tiny")}
    (folder / "resources.json").write_text(json.dumps({"en": english}))


if __name__ == "__main__":
    main()
