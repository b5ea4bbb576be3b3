"""A "which" or "who" clause in the middle of a sentence. It moves to a sentence after."""

from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import is_clause, tensed, words
from plainly.parsing import Doc
from plainly.syntax.asides import asides
from plainly.syntax.nouns import is_definite
from plainly.syntax.pattern import Pattern, Splices, mid_sentence, move_to_end


def find(doc: Doc) -> Iterator[Splices]:
    for noun, aside in asides(doc):
        word, verb = aside[1], aside[1].head
        if word.lower_ not in {"which", "who"} or word.dep_ not in {"nsubj", "nsubjpass"} or not is_clause(verb):
            continue
        # "Tenants, who are in arrears, ..." is usually a defining clause with stray commas.
        if not is_definite(noun.root) or words(aside) < 5 or tensed(verb).i > word.i + 2 or verb not in aside:
            continue
        if word.lower_ == "who" and (noun.root.tag_ == "NNS" or cues.NEGATION.search(aside.text)):
            continue
        if not cues.CONDITION.search(doc[: aside.start].text) and verb.lemma_ != "mean":
            yield move_to_end(aside, f"{mid_sentence(noun)} {aside[2:-1].text}")


PATTERN = Pattern(
    "relative",
    "A clause interrupted the sentence. It now follows as its own sentence.",
    find,
    examples={
        "The fee, which is paid in advance, covers two visits.": (
            "The fee covers two visits. The fee is paid in advance."
        ),
    },
    leave_alone=(
        "Tenants, who are behind with their rent, cannot swap homes.",
        "The fee which is paid in advance covers two visits.",
        "If the owner, who is named on the deed, agrees, we will start work.",
    ),
)
