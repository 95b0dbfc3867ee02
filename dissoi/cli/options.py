"""Options that several verbs share, declared once so that each means the same everywhere."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from dissoi.errors import InputError

INPUT, SIDES, MODEL, OUTPUT = "Input", "Sides", "Model", "Output"


class Verb(TyperCommand):
    """Refuses a repeated option where the last would silently win."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for param in given:
            if given.count(param) > 1 and not param.multiple:
                raise InputError(f"{param.opts[-1]} is given more than once. Give it once.")
        return super().parse_args(ctx, args)


def option(panel: str, metavar: str | None, help: str, *names: str) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False
    )


File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="CSV, TSV, xlsx, JSON Lines, Parquet or SPSS file, a folder of texts, or - for stdin.",
    ),
]
Text = Annotated[
    str | None, option(INPUT, "COL", "Column with the opinions; a unique prefix is enough.")
]
Id = Annotated[str | None, option(INPUT, "COL", "Column that identifies each row.", "--id")]
Sheet = Annotated[str | None, option(INPUT, "NAME", "Worksheet to read.")]
Language = Annotated[
    str | None, option(INPUT, "CODE", "Language of the text, such as de. Default: guessed.")
]
Side = Annotated[str | None, option(SIDES, "COL", "Column with each row's side.")]
Sides = Annotated[str | None, option(SIDES, "A,B", "Compare only these values of --side.")]
Join = Annotated[
    list[str] | None,
    option(SIDES, "NAME=A,B", "Count these values of --side as one side. May repeat.", "--join"),
]
Where = Annotated[
    list[str] | None,
    option(INPUT, "COL=VALUE", "Keep only these rows; COL!=VALUE leaves some out. May repeat."),
]
KeepAnswer = Annotated[
    list[str] | None, option(INPUT, "TEXT", "Take this, such as None, for an answer. May repeat.")
]
KeepContacts = Annotated[
    bool, option(INPUT, None, "Leave contact details and signatures in.", "--keep-contacts")
]
Seed = Annotated[int, option(MODEL, "N", "Random seed. Default: 0.")]
Paper = Annotated[
    bool,
    option(MODEL, None, "Use the method and settings of Paul, Zhai and Girju (2010).", "--paper"),
]
Out = Annotated[Path, option(OUTPUT, "DIR", "Folder for the results.")]
Group = Annotated[
    str | None,
    option(SIDES, "COL", "Column, such as debate or author, whose values are not the sides."),
]
Infer = Annotated[
    bool, option(SIDES, None, "Learn from the rows with a side and label the rest.", "--infer")
]
Viewpoints = Annotated[
    int | None,
    option(SIDES, "A", "How many sides to discover; 1 takes everyone together. Default: 2."),
]
SeedWords = Annotated[
    list[str] | None,
    option(SIDES, "SIDE=W,W", "Words that mark a side; give it once per side.", "--seed-words"),
]
Claim = Annotated[
    str | None, option(SIDES, "TEXT", "The sides are For and Against this statement.")
]
Split = Annotated[
    int | None, option(SIDES, "N", "Use this of the rival splits, whatever the verdict.")
]
Features = Annotated[
    str | None, option(MODEL, "SET", "words, ngrams (default), or a set of dependency tuples.")
]
Topics = Annotated[int | None, option(MODEL, "K", "Topics in the model that finds the sides.")]
Restarts = Annotated[int | None, option(MODEL, "R", "Independent chains; 16 cost as much as 1.")]
Sweeps = Annotated[int | None, option(MODEL, "S", "Gibbs sweeps per chain.")]
Workers = Annotated[
    int | None, option(MODEL, "W", "Threads; they never change a result. Default: all cores.")
]
Parses = Annotated[Path | None, option(MODEL, "FILE", "CoNLL-U parses, for the tuple sets.")]
Lexicon = Annotated[
    Path | None, option(MODEL, "FILE", "Polarity lexicon in the Subjectivity Clues format.")
]
Embeddings = Annotated[
    str | None,
    option(
        MODEL,
        "MODEL",
        "The encoder: english, multilingual, a hub name, a folder, or none for words alone. "
        "Default: by language.",
    ),
]
Judge = Annotated[
    str | None, option(MODEL, "MODEL", "The entailment model: a hub name, a folder or none.")
]
ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A model.npz, or its folder.")]


def parse_seed_words(entries: list[str] | None) -> dict[str, list[str]] | None:
    words_of: dict[str, list[str]] = {}
    for entry in entries or []:
        side, _, listed = entry.partition("=")
        words = [word.strip() for word in listed.split(",") if word.strip()]
        if not (side.strip() and words):
            raise InputError(f'--seed-words takes "SIDE=word,word", not {entry!r}.')
        words_of.setdefault(side.strip(), []).extend(words)
    return words_of or None


def parse_join(entries: list[str] | None) -> dict[str, str] | None:
    values_of: dict[str, list[str]] = {}
    for entry in entries or []:
        name, _, values = entry.partition("=")
        if not (name.strip() and values.strip()):
            raise InputError(f'--join takes "NAME=value,value", not {entry!r}.')
        values_of.setdefault(name.strip(), []).append(values)
    return {name: ",".join(values) for name, values in values_of.items()} or None


def keywords(options: dict[str, Any]) -> dict[str, Any]:
    """A verb's options as the keywords of its Python function."""
    parsers = {"seed_words": parse_seed_words, "join": parse_join}
    return {
        name: parsers[name](value) if name in parsers else value
        for name, value in options.items()
        if name not in ("file", "out")
    }
