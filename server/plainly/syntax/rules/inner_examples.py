"""Examples in the middle of a sentence. They move to a sentence after, which names what they are examples of."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import finite_verbs, words
from plainly.parsing import Doc
from plainly.syntax.asides import asides
from plainly.syntax.nouns import core
from plainly.syntax.pattern import Pattern, Splices, mid_sentence, move_to_end

_MARKER = re.compile(r"(including|such as|for example|for instance|e\.g\.|eg|like),? (.+)")


def find(doc: Doc) -> Iterator[Splices]:
    for noun, aside in asides(doc):
        found = _MARKER.fullmatch(aside[1:-1].text)
        if (
            not found
            or words(aside) < 5
            or noun.root.pos_ != "NOUN"
            or noun.root.conjuncts
            or noun.root.head.lower_ == "by"
        ):
            continue
        first = next(token for token in aside if token.idx >= aside[1].idx + found.start(2))
        if first.pos_ not in {"NOUN", "PROPN", "DET", "ADJ"} or cues.CONDITION.search(aside.text):
            continue
        if any(verb.dep_ != "relcl" and verb.head.dep_ != "relcl" for verb in finite_verbs(aside)):
            continue
        plural = noun.root.tag_ == "NNS" and noun.root.lower_ != "data"
        if ", wh" in aside.text or any(head.dep_ in {"relcl", "acl"} for head in noun.root.ancestors):
            continue
        bare = doc[
            max((t.i + 1 for t in noun if t.pos_ == "DET" or t.tag_ in {"PRP$", "POS"}), default=noun.start) : noun.end
        ]
        if not bare or bare[0].lower_ in {"other", "certain", "many", "such", "various", "several"}:
            bare = core(noun.root)
        name = f"{'these' if plural else 'this'} {mid_sentence(bare)}"
        if found[1] != "including":
            yield move_to_end(aside, f"{name} could be, for example, {found[2]}")
        elif plural or noun[0].lower_ not in {"a", "an", "any", "each", "every", "no"}:
            yield move_to_end(aside, f"{name} {'include' if plural else 'includes'} {found[2]}")


PATTERN = Pattern(
    "appositive",
    "Examples interrupted the sentence. They now follow as their own sentence.",
    find,
    examples={
        "Travel costs, including bus and train fares, are paid each month.": (
            "Travel costs are paid each month. These travel costs include bus and train fares."
        ),
    },
    leave_alone=("The cost of repairs (including parts and labour charges) is paid each month.",),
)
