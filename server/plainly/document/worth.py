"""The planner's second model: the chance that BART-large's draft of a sentence would be admitted."""

import json
import math

from plainly.core.profiles import Profile
from plainly.core.regression import chance
from plainly.core.resources import MODELS
from plainly.document.operations import Seen, model
from plainly.english.sentences import Sentence
from plainly.parsing import Doc, parse
from plainly.rewriter.completing import Completion
from plainly.runtime.cache import loaded_once
from plainly.words.matching import words_of
from plainly.words.reader import reader_of

DRAFT_FROM = 0.08


@loaded_once
def _weights() -> dict[str, float]:
    return json.loads((MODELS / "planner" / "worth.json").read_text("utf-8"))


def traits(doc: Doc, profile: Profile) -> dict[str, float]:
    seen, reader = Seen.of(doc), reader_of(profile)
    operations = {name: math.log(each + 0.01) for name, each in model().chances(seen, None, "service").items()}
    for_reader = {
        "hard": math.log1p(sum(map(reader.burden, set(words_of(doc.text))))),
        "too_long": math.log1p(max(0, len(doc.text.split()) - profile.split_over)),
    }
    return operations | for_reader | {f"shape_{at}": each for at, each in enumerate(seen.shape)}


def worth_a_large_draft(sentence: Sentence) -> bool:
    if sentence.task.effort != "thorough":
        return False
    completion = Completion.of(sentence)
    doc = parse(completion.joined(sentence.text)) if completion else sentence.doc
    return chance(_weights(), traits(doc, sentence.task.profile)) >= DRAFT_FROM
