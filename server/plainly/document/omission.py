"""Which sentences the key-points mode may leave out, and how it shows that it has."""

import re
from collections.abc import Sequence

from plainly.document.connectives import opener
from plainly.document.faults import Unit, introduced, taken_as_known
from plainly.document.traits import stem
from plainly.edits import Edit, Proposal
from plainly.english.cues import CONDITION, any_of
from plainly.english.tree import children, finite_verbs, is_clause, is_imperative, root_of, tensed
from plainly.parsing import Doc, Token

MARK = "[…]"
REASON = "Left out as background: key points only."

# A sentence with any of these stays, whatever the planner thinks of it.
KEPT_FOR = {
    "duty": r"must|shall|should|ought|needs?|needed|ha(?:ve|s|d) to|requir\w+|oblig\w+|dut(?:y|ies)|responsib\w+"
    r"|liab\w+|mandatory|compulsory|necessary|expected to|(?:is|are) to|prohibit\w*|forbid\w*|ban(?:s|ned)?"
    r"|bar(?:s|red)|(?:il|un)?l(?:eg|awf)[au]l\w*|law|ensure|make sure|compl(?:y|ies|iance)|please|ask(?:s|ing)"
    r"|advis(?:e|es|ed)|recommend\w*|urges?|encourag\w+",
    "right": r"may|can|cannot|will|rights?|entitle\w+|(?:in)?eligib\w+|qualif\w+|allow\w*|permit\w*"
    r"|permission|(?:un)?able|lets?|appeal\w*|exempt\w*|free|available|appl(?:y|ies)|covers?|covered|protect\w*"
    r"|accept\w*|valid|counts?|open to|option\w*|choose|choice|priority|discretion|get(?:s|ting)?"
    r"|receives?|provides?|offers?|\w+['’]ll",
    "condition": rf"{CONDITION.pattern}|whether|provided|providing|except\w*|only"
    r"|depend\w*|otherwise|conditions?|regardless|rules?|counted|based on|includ\w+"
    r"|exclud\w+|means|defined|treated|considered|regarded",
    "denial": r"not|no|never|none|nor|neither|nothing|without|\w+n['’]t",
    "deadline": r"deadlines?|within|before|after|until|once|due|expir\w+|late|immediate\w*|prompt\w*|soon"
    r"|straight away|(?:hour|day|week|month|year|quarter|fortnight)(?:s|ly)?|daily|annual\w*|today|tomorrow|midnight"
    r"|noon|clos(?:es|ing)|ends?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|june|july"
    r"|august|(?:septem|octo|novem|decem)ber",
    "amount": r"fees?|costs?|charge[sd]?|pa(?:y|ys|id|yable|yments?)|amounts?|rates?|limits?|maximum|minimum|half"
    r"|minus|value|double|twice|per ?cent|pounds?|dollars?|euros?|refund\w*|owe[sd]?|taxed|taxable|deduct\w+",
    "warning": r"warn\w*|danger\w*|risks?|hazard\w*|caution|beware|(?:un)?safe\w*|harm\w*|fatal|death|die|kills?"
    r"|injur\w+|poison\w*|toxic|emergenc\w+|urgent\w*|serious\w*|important|essential|vital|penalt\w+|fine[sd]?"
    r"|offen[cs]es?|crim\w+|prosecut\w+|prison|fraud\w*|scam\w*|lose|refus\w+|reject\w*|cancel\w*|revok\w+|violat\w+"
    r"|symptoms?|side effects?|recall\w*|results? in|leads? to|causes?|threat\w*|precautions?",
    "pointer": r"below|following|as follows|yes",
}
_KEPT = re.compile(r"\b(?:" + "|".join(KEPT_FOR.values()) + r")\b", re.IGNORECASE)
_FIGURE_OR_ADDRESS = re.compile(r"[\d£$€%§@]|\w\.[a-z]{2}|://|\([A-Z]\w*[A-Z]s?\)")
# A rule can be worded as a bare fact ("The gates are locked at dusk"), so only these kinds of statement may go.
_ORIGINS = any_of(
    "open|build|found|establish|create|launch|start|begin|name|design|form|originate|plant|invent|discover|construct"
)
_LONG_AGO = any_of("(?:long|centuries|decades) ago|originally|historically|traditionally|victorian|georgian|medieval")
_PRAISE = any_of(
    "proud|pleased|delighted|grateful|passionate|committed|dedicated|popular|famous|renowned|beautiful|historic|"
    "vibrant|thriving|loved|exciting|wonderful|picturesque"
)
_POINTS_BACK = re.compile(
    r"\b(?:this|these|those|such(?! as)|also|too|however|therefore|instead|other|another|same|both|either|former"
    r"|latter|above|for (?:example|instance)|(?:do|does|doing) so)\b|^that\b",
    re.IGNORECASE,
)


def can_go(sentence: Doc, following: Sequence[Doc], preceding: Sequence[Doc] = ()) -> bool:
    """Whether the sentence is a plain statement of background, which the `following` ones can do without."""
    text = sentence.text
    if not text.endswith(".") or not text[0].isupper() or _KEPT.search(text) or _FIGURE_OR_ADDRESS.search(text):
        return False
    root = root_of(sentence)
    if any(token.like_num for token in sentence) or not is_clause(root) or not _is_background(sentence):
        return False
    # "You claim it on the form" is an instruction, and "you could lose it" a warning.
    if any(map(is_imperative, root.conjuncts)) or any(
        _is_reader(word) for verb in (root, *root.conjuncts) for word in verb.lefts
    ):
        return False
    met = {stem(token) for doc in preceding for token in doc}
    return not _is_leant_on(Unit(sentence), [Unit(doc) for doc in following], met)


def _is_background(sentence: Doc) -> bool:
    """Every clause is history or praise, and none is about the reader."""
    if any(token.lower_ in ("you", "your") for token in sentence):
        return False
    verbs = [word.head if word.dep_ in ("aux", "auxpass") else word for word in finite_verbs(sentence)]
    return all(_is_history(verb) or _is_praise(verb) for verb in (*verbs, *root_of(sentence).conjuncts))


def _is_history(verb: Token) -> bool:
    return tensed(verb).tag_ == "VBD" and bool(_ORIGINS.fullmatch(verb.lemma_) and _LONG_AGO.search(verb.doc.text))


def _is_praise(verb: Token) -> bool:
    """As "is proud of the gardens". "Is pleased to announce" leads into news, and "popular but steep" warns."""
    said = children(verb, "acomp", "attr") if verb.lemma_ == "be" else []
    words = [word for head in said for word in (head, *children(head, "amod"))]
    leads_on = any(token.dep_ in ("xcomp", "ccomp", "acl") for token in verb.subtree)
    more = any(head.conjuncts for head in said)
    return not (leads_on or more) and any(_PRAISE.fullmatch(word.text) for word in words)


def _is_reader(word: Token) -> bool:
    return word.lower_ in ("you", "i") or (word.dep_.startswith("nsubj") and word.left_edge.lower_ == "your")


def _is_leant_on(unit: Unit, following: Sequence[Unit], met: set[str]) -> bool:
    for after in following[:1]:
        if opener(after.doc[:]) or after.traits.loose or _POINTS_BACK.search(after.text):
            return True
    brought_in = (introduced(unit) | unit.traits.verbs) - met
    return any(stem(noun) in brought_in for after in following for noun in taken_as_known(after))


def omission(text: str) -> Proposal:
    return Proposal((Edit(0, len(text), text, MARK, "omit", "planner", REASON),), "planner")
