"""A noun that hides a verb: "make a decision" becomes "decide"."""

from collections.abc import Iterator

from plainly.english.tree import children, is_enclosed
from plainly.parsing import Doc, Token
from plainly.syntax.nouns import inflect
from plainly.syntax.pattern import Pattern, Splices, capitalised, replace

_DO = ("carry out", "conduct", "undertake", "perform", "make")
# Noun: the empty verbs that take it, its own verb, and what each preposition after it becomes.
# "" as a preposition means that the verb needs no object.
_NOUNS: dict[str, tuple[tuple[str, ...], str, dict[str, str]]] = {
    "decision": (("make", "take", "reach"), "decide", {"": "", "on": "on", "about": "about", "whether": "whether"}),
    "application": (("make", "submit"), "apply", {"": "", "for": "for", "to": "to"}),
    "complaint": (("make",), "complain", {"": "", "about": "about", "to": "to"}),
    "payment": (("make",), "pay", {"of": ""}),
    "request": (("make",), "ask", {"for": "for"}),
    "appeal": (("make", "lodge"), "appeal", {"": "", "against": "against", "to": "to"}),
    "objection": (("make", "raise"), "object", {"": "", "to": "to"}),
    "contribution": (("make",), "contribute", {"to": "to", "towards": "towards"}),
    "reference": (("make",), "refer", {"to": "to"}),
    "use": (("make",), "use", {"of": ""}),
    "contact": (("make",), "contact", {"with": ""}),
    "attempt": (("make",), "try", {"to": "to"}),
    "consideration": (("give",), "consider", {"to": ""}),
    "agreement": (("reach", "come to"), "agree", {"on": "on"}),
    "assistance": (("provide", "give"), "help", {"to": ""}),
    "explanation": (("provide", "give"), "explain", {"of": ""}),
    "description": (("provide", "give"), "describe", {"of": ""}),
    "confirmation": (("provide", "give"), "confirm", {"of": "", "that": "that"}),
    "discussion": (("have", "hold"), "discuss", {"about": ""}),
    "assessment": (_DO, "assess", {"of": ""}),
    "inspection": (_DO, "inspect", {"of": ""}),
    "investigation": (_DO, "investigate", {"": "", "of": "", "into": ""}),
    "review": (_DO, "review", {"of": ""}),
    "examination": (_DO, "examine", {"of": ""}),
    "evaluation": (_DO, "evaluate", {"of": ""}),
    "search": (_DO, "search", {"of": ""}),
}
# After "for" or "in", "the collection of waste" is "collecting waste".
_ACTIONS = {
    "provision": "providing",
    "preparation": "preparing",
    "completion": "completing",
    "submission": "submitting",
    "removal": "removing",
    "installation": "installing",
    "calculation": "calculating",
    "collection": "collecting",
    "maintenance": "maintaining",
    "prevention": "preventing",
    "implementation": "implementing",
}
_LEADS_TO_ACTION = {"responsible for", "responsibility for", "involved in", "assist in", "assist with", "help with"}


def _light_verb(noun: Token) -> Splices | None:
    doc, light = noun.doc, noun.head
    empty_verbs, verb, links = _NOUNS[noun.text]
    between = [token.lower_ for token in doc[light.i + 1 : noun.i] if token.lower_ not in {"a", "an"}]
    if noun.dep_ != "dobj" or " ".join([light.lemma_, *between]) not in empty_verbs or noun.i + 1 == len(doc):
        return None
    following = noun.nbor()
    if (
        noun.conjuncts
        or children(noun, "relcl", "appos")
        or light.tag_ not in {"VB", "VBP", "VBZ", "VBD", "VBN", "VBG"}
    ):
        return None
    # In "receive or make a complaint" another verb needs the noun; so does a later "it".
    if light.i > 1 and light.nbor(-1).pos_ == "CCONJ" and light.nbor(-2).pos_ in {"VERB", "PUNCT"}:
        return None
    if any(token.lower_ in {"it", "one", "which"} for token in doc[noun.i :]):
        return None
    link = "" if following.lower_ in {".", ",", "within", "if", "before", "after", "by"} else following.lower_
    if link not in links:
        return None
    form = verb if light.tag_ in {"VB", "VBP"} else inflect(verb, light.tag_)
    end = following.i + 1 if link and not links[link] else following.i
    return [replace(doc[light.i : end], capitalised(form) if light.is_title else form)]


def find(doc: Doc) -> Iterator[Splices]:
    for noun in doc:
        if noun.text in _NOUNS and not is_enclosed(noun) and (changes := _light_verb(noun)):
            yield changes
        elif noun.text in _ACTIONS and 2 < noun.i < len(doc) - 2 and not noun.conjuncts:
            framed = noun.nbor(-1).text == "the" and noun.nbor().text == "of"
            if framed and doc[noun.i - 3 : noun.i - 1].text in _LEADS_TO_ACTION:
                yield [replace(doc[noun.i - 1 : noun.i + 2], _ACTIONS[noun.text])]


PATTERN = Pattern(
    "nominal",
    "A noun hid the action. It is now a verb.",
    find,
    kind="verb",
    examples={
        "We will make a decision within ten days.": "We will decide within ten days.",
        "The officer carried out an inspection of the kitchen.": "The officer inspected the kitchen.",
        "You are responsible for the removal of the waste.": "You are responsible for removing the waste.",
    },
    leave_alone=(
        "We will make a final decision within ten days.",
        "You can make a complaint and we will look into it.",
        "We will carry out an inspection.",
        "We will make a decision that affects your claim.",
    ),
)
