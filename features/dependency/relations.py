"""The one inventory of relations: each one's parent, its other names and how it reads."""

from typing import NamedTuple

PREPOSITION = "prep_"


class Relation(NamedTuple):
    parent: str  # in the Stanford hierarchy (de Marneffe and Manning 2008)
    reading: str  # {0} is the head and {1} the dependent
    aliases: str = ""  # in Universal Dependencies, spaCy and Stanford releases


RELATIONS = {
    "dep": Relation("dep", "{0} {1} (linked)"),
    "root": Relation("root", "{1} (alone)"),
    "neg": Relation("neg", "{1} {0} (negation)"),
    "aux": Relation("dep", "{1} {0} (auxiliary)"),
    "auxpass": Relation("aux", "{1} {0} (passive)", "aux:pass"),
    "cop": Relation("aux", "{1} {0} (predicate)"),
    "subj": Relation("dep", "{1} {0} (any subject)"),
    "nsubj": Relation("subj", "{1} {0} (subject)"),
    "nsubjpass": Relation("nsubj", "{1} {0} (passive subject)", "nsubj:pass"),
    "csubj": Relation("subj", "{1} {0} (clause as subject)"),
    "csubjpass": Relation("csubj", "{1} {0} (clause as passive subject)", "csubj:pass"),
    "comp": Relation("dep", "{0} {1} (any complement)"),
    "ccomp": Relation("comp", "{0} {1} (clause as object)"),
    "xcomp": Relation("comp", "{0} {1} (complement)", "oprd"),
    "mark": Relation("comp", "{1} {0} (clause opener)", "complm"),
    "obj": Relation("comp", "{0} {1} (any object)"),
    "dobj": Relation("obj", "{0} {1} (object)", "obj"),
    "iobj": Relation("obj", "{0} {1} (indirect object)", "dative"),
    "cc": Relation("dep", "{0} {1} (conjunction)"),
    "conj": Relation("dep", "{0}, {1} (listed together)"),
    "expl": Relation("dep", "{1} {0} (dummy subject)"),
    "parataxis": Relation("dep", "{0}; {1} (side by side)"),
    "discourse": Relation("dep", "{1}, {0} (interjection)", "intj"),
    "mod": Relation("dep", "{1} {0} (modifier)"),
    "acl": Relation("mod", "{0} {1} (describing clause)", "infmod partmod vmod"),
    "advcl": Relation("mod", "{0} {1} (adverbial clause)", "purpcl"),
    "advmod": Relation("mod", "{1} {0} (adverb)", "quantmod"),
    "amod": Relation("mod", "{1} {0} (adjective)"),
    "appos": Relation("mod", "{0}, {1} (apposition)", "abbrev"),
    "case": Relation("mod", "{1} {0} (preposition)"),
    "det": Relation("mod", "{1} {0} (determiner)"),
    "mwe": Relation("mod", "{0} {1} (fixed phrase)", "fixed"),
    "nn": Relation("mod", "{1} {0} (compound)", "compound nmod:desc number"),
    "npadvmod": Relation("mod", "{0} {1} (noun as adverb)", "nmod obl tmod measure"),
    "num": Relation("mod", "{1} {0} (number)", "nummod"),
    "poss": Relation("mod", "{1} {0} (possessor)", "nmod:poss"),
    "preconj": Relation("mod", "{1} {0} (list opener)", "cc:preconj"),
    "predet": Relation("mod", "{1} {0} (predeterminer)", "det:predet"),
    "prep": Relation("mod", "{0} {1} (with a preposition)", "agent"),
    "prt": Relation("mod", "{0} {1} (particle)", "compound:prt"),
    "rcmod": Relation("mod", "{0} {1} (relative clause)", "relcl acl:relcl advcl:relcl"),
}
_ALIASES = {alias: name for name, entry in RELATIONS.items() for alias in entry.aliases.split()}


def common_name(label: str) -> str:
    """A parser's label under its name here; a subtype with no name of its own is dropped."""
    label = label.lower()
    main = label.partition(":")[0]
    return _ALIASES.get(label) or _ALIASES.get(main, main)


def parent(relation: str) -> str:
    if relation.startswith(PREPOSITION):
        return "prep"
    return RELATIONS.get(relation, RELATIONS["dep"]).parent


def reading(relation: str) -> tuple[str, str]:
    """A template for the head, the dependent and, as {2}, the words returned with it."""
    if relation.startswith(PREPOSITION):
        return "{0} {2} {1}", relation.removeprefix(PREPOSITION).replace("_", " ")
    if relation in RELATIONS:
        return RELATIONS[relation].reading, ""
    return "{0} {1} ({2})", relation
