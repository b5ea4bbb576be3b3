"""The structural test: a list must never change what goes with what."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from plainly.english.cues import CONDITION, NEGATION, SUBORDINATORS
from plainly.english.tree import SUBJECTS, is_enclosed
from plainly.parsing import Span, Token
from plainly.words.forms import lemmas_by_pos

_ENDING = re.compile(r"(?P<mark>[,;])?[\"'”’]?(?: (?P<joiner>and/or|and|or|nor),?)?$")
_JOINERS = ("and", "or", "nor", "but")
_DETERMINERS = ("DT", "PRP$")
_LONGEST_LEAD_IN = 50
_TWO_OPENINGS = re.compile(r"\binclud(?:es?|ing)(?: [\w-]+){1,4} (?:such as|like)$")
_URGENT = re.compile(r"\b(?:(?:right|straight) away|immediately|at once|as soon as (?:possible|you can))\W*$")
_BY_TAG = {
    **dict.fromkeys(["VBZ", "MD"], ("tensed",)),
    **dict.fromkeys(["JJ", "JJR", "CD", "RB"], ("noun", "describing")),
    "VB": ("verb",),
    "VBP": ("verb", "tensed"),
    "VBD": ("tensed", "describing"),
    "VBN": ("tensed", "describing", "noun"),
    "VBG": ("noun", "describing"),
}


@dataclass(frozen=True)
class Item:
    words: Span
    """Without the comma and the joining word at its end."""
    joiner: str | None
    has_mark: bool

    @classmethod
    def of(cls, span: Span) -> "Item":
        ending = _ENDING.search(span.text)
        assert ending
        end = span.end
        while end > span.start + 1 and span.doc[end - 1].idx >= span.start_char + ending.start():
            end -= 1
        return cls(span.doc[span.start : end], ending["joiner"], bool(ending["mark"]))

    @property
    def open(self) -> list[Token]:
        """Its words outside brackets and quotations."""
        return [word for word in self.words if not word.is_punct and not is_enclosed(word)] or list(self.words)

    @property
    def opener(self) -> Token:
        return _opener(self.words)


def _opener(words: Span) -> Token:
    return next((word for word in words if word.tag_ != "RB" and not word.is_punct), words[0])


Test = Callable[[Span, Sequence[Item]], bool]


def objection(spans: Sequence[Span]) -> str | None:
    """Why these spans of a sentence must not be a list's items, if there is a reason."""
    lead_in, items = spans[0].doc[: spans[0].start], list(map(Item.of, spans))
    if len(items) < 2 or not 0 < len(lead_in) <= _LONGEST_LEAD_IN:
        return "A list needs a lead-in and two items."
    return next((reason for reason, fails in _TESTS.items() if fails(lead_in, items)), None)


def _badly_joined(lead_in: Span, items: Sequence[Item]) -> bool:
    *before, last = items
    joined = [item.joiner is not None for item in before]
    starts_joined = any(item.words[0].lower_ in _JOINERS for item in items)
    parted = all(item.joiner or item.has_mark for item in before)
    return starts_joined or not parted or not joined[-1] or last.joiner is not None or joined != sorted(joined)


def _run_together(lead_in: Span, items: Sequence[Item]) -> bool:
    """In "a, b and c and d", the first joining word has ended a list."""
    joined = [item.joiner is not None for item in items[:-1]]
    evenly = all(joined) and len({item.has_mark for item in items[:-1]}) == 1
    return len({item.joiner for item in items} - {None}) > 1 or (sum(joined) > 1 and not evenly)


def _opened_twice(lead_in: Span, items: Sequence[Item]) -> bool:
    """In "includes tests such as a, b and c", b and c may belong to either list."""
    return bool(_TWO_OPENINGS.search(lead_in.text)) or ":" in lead_in[-3:-1].text


def _hides_an_item(lead_in: Span, items: Sequence[Item]) -> bool:
    """A comma with no "and" or "or" after it parts two items, unless it opens an aside or is in a date."""

    def holds_two(item: Item) -> bool:
        commas = [word for word in item.words[:-1] if word.text == "," and not is_enclosed(word)]
        rest = item.words.doc[commas[0].i + 1 : item.words.end] if len(commas) == 1 else None
        if not rest or rest[0].like_num or rest[0].is_title or any(word.lower_ in _JOINERS for word in rest):
            return False
        return len(rest) == 1 or rest[0].pos_ in ("NOUN", "ADJ", "DET")

    first = items[0]
    unparted = len(items) == 2 and not first.has_mark and any(word.text == "," for word in _outside_brackets(first))
    return unparted or any(map(holds_two, items[:-1]))


def _outside_brackets(item: Item) -> list[Token]:
    return [word for word in item.words[:-1] if not is_enclosed(word) and not word.nbor().like_num]


def _starts_an_inner_list(lead_in: Span, items: Sequence[Item]) -> bool:
    """In "the fee and any related tax, interest and costs", "any related" covers the later items too."""
    inner = any(word.lower_ in _JOINERS and word.nbor().tag_ in _DETERMINERS for word in items[0].words[:-1])
    return inner and all(item.opener.tag_ not in _DETERMINERS and "noun" in _form(item.words) for item in items[1:])


def _lead_in_suits_only_the_first(lead_in: Span, items: Sequence[Item]) -> bool:
    """ "It usually • has a week and • must reply". "She was • paid and • agreed to stay"."""
    last, later = lead_in[-1], [item.opener for item in items[1:]]
    hedges = last.tag_ == "RB" and last.lower_ not in ("either", "also", "both")
    if last.lower_ in ("because", "instead", "due", "apart") and later[0].lower_ != items[0].opener.lower_:
        return True
    if hedges and any(word.pos_ == "AUX" and word.tag_ != "VB" for word in later):
        return True
    return last.lemma_ == "be" and any(word.tag_ in ("VBD", "VBZ", "VBP", "MD") for word in later)


def _takes_an_ending(lead_in: Span, items: Sequence[Item]) -> bool:
    """On a line of its own, the last action's purpose or detail would seem to belong to every action."""
    rest = lead_in.doc[items[-1].words.end :]
    follows = len(rest) > 1 and rest[0].lower_ in ("to", "which", "that", "while", "whilst", "using")
    return follows and (items[-1].opener.pos_ in ("VERB", "AUX") or items[-1].opener.tag_ == "TO")


def _strands_the_verb(lead_in: Span, items: Sequence[Item]) -> bool:
    """A list inside the subject leaves the reader waiting for the verb. One in an opening condition does not."""
    rest = lead_in.doc[items[-1].words.end :]
    following = next((word for word in rest if not word.is_punct and word.tag_ != "RB"), None)
    if following is None:
        return False
    closes_a_clause = rest[0].text in ",;" and any(word.lower_ in SUBORDINATORS for word in lead_in)
    verb_waits = any(word.dep_ == "ROOT" for word in rest) and not closes_a_clause
    return verb_waits or (following.tag_ in ("VBZ", "VBP", "MD") and not closes_a_clause)


def _mixed(lead_in: Span, items: Sequence[Item]) -> bool:
    """In "a and b or c", a list would choose one of two readings. Commas or a tight pair settle it."""
    joiner, marked = items[-2].joiner, all(item.has_mark for item in items[:-1])
    shared = set.intersection(*(_form(item.words) for item in items))
    for item in items:
        for word in item.open:
            if word.lower_ in _JOINERS and word.lower_ != joiner and word.i + 1 < item.words.end:
                could_be_an_item = bool(_form(word.doc[word.i + 1 : item.words.end]) & shared)
                after_comma = word.nbor(-1).text == "," and word.lower_ != "but"
                settled = marked or _is_tight_pair(word) or _opened_alike(items)
                if could_be_an_item and (after_comma or not settled):
                    return True
    return False


def _is_tight_pair(joiner: Token) -> bool:
    before, after = joiner.nbor(-1), joiner.nbor()
    return before.tag_ == after.tag_ and after.dep_ == "conj" and after.head == before


def _opened_alike(items: Sequence[Item]) -> bool:
    """A repeated "if", "to" or "you" shows where each item starts."""
    return len({item.words[0].lower_ for item in items}) == 1 and items[0].words[0].tag_ not in _DETERMINERS


def _began_late(lead_in: Span, items: Sequence[Item]) -> bool:
    """The lead-in ends with what is really a first item."""
    tail = [word for word in lead_in if word.text != ","]
    if tail[-1].lower_ in (*_JOINERS, "a", "an") or tail[-1].tag_ in ("HYPH", "-LRB-"):
        return True
    pair = next((word for word in reversed(lead_in[:-1]) if word.lower_ in ("both", "either", *_JOINERS)), None)
    if pair is not None and (pair.lower_, items[-2].joiner) in (("both", "and"), ("either", "or")):
        return True
    if lead_in[-2:].text.lower() in ("lot of", "lots of") or lead_in[-1].dep_ == "amod":
        return True
    if lead_in[-1].text == "," and items[0].opener.dep_ == "conj" and items[0].opener.head in lead_in:
        return True
    clauses = not _form(items[0].words).isdisjoint({"statement", "verb"}) and "noun" not in _form(items[0].words)
    return lead_in[-1].text == "," and not clauses and not _is_cue(tail)


def _is_cue(tail: Sequence[Token]) -> bool:
    return tail[-1].lower_ in ("example", "instance", "to", "including", "is", "namely", "e.g.", "i.e.")


def _form(words: Span) -> set[str]:
    """How these words may start. The parser cannot always tell, so there may be several answers."""
    word = _opener(words)
    if word.lower_ in ("how", "what", "whether", "who", "which", "why", "when", "where"):
        return {"noun", "linking word"}
    if word.lower_ in (*SUBORDINATORS, "that", "to") or word.pos_ in ("ADP", "SCONJ"):
        return {"linking word"}
    subjects = [each for each in words if each.dep_ in SUBJECTS and each.head in words and not is_enclosed(each)]
    if any(each.left_edge.i <= word.i for each in subjects) or word.lower_ in ("you", "we", "they", "there"):
        return {"statement"}
    if word.tag_ in _DETERMINERS or word.is_title:
        return {"noun"}
    forms = set(_BY_TAG.get(word.tag_[:3], ("noun",)))
    known = lemmas_by_pos(word.lower_)
    # It takes many a verb that starts an item for a noun, and some nouns for verbs.
    if "VERB" in known and "NOUN" in known and not word.lower_.endswith("ing"):
        has_object = len(words) > 1 and word.i + 1 < words.end and word.nbor().tag_ in (*_DETERMINERS, "PRP")
        verb = "verb" if word.lower_ in known["VERB"] else "tensed"
        return {verb, *forms} - {"noun"} if has_object else {verb, "noun", *forms}
    return forms


def _unparallel(lead_in: Span, items: Sequence[Item]) -> bool:
    if not set.intersection(*(_form(item.words) for item in items)):
        return True
    # "Apply to: • the court or • to the council"
    if any(item.words[0].lower_ == lead_in[-1].lower_ for item in items):
        return True
    takes_noun = lead_in[-1].tag_ in _DETERMINERS and lead_in[-1].lower_ not in ("either", "both", "all")
    return takes_noun and any(item.opener.tag_ in _DETERMINERS for item in items)


def _two_sided(lead_in: Span, items: Sequence[Item]) -> bool:
    """Two ends of a range or a comparison, or two names for one thing: "the aggravation, or how much worse it got"."""
    glossed = len(items) == 2 and items[0].has_mark and items[0].joiner == "or" and _form(items[0].words) == {"noun"}
    return lead_in[-1].lower_ in ("between", "than") or (glossed and len(items[0].open) <= 4)


def _shared_start(lead_in: Span, items: Sequence[Item]) -> bool:
    """The first item opens with words that may cover all: "not smoke or drink", "written notice or consent"."""
    first, *others = items
    opening = first.words[0]
    bare = [item for item in others if item.opener.tag_ in ("NN", "NNS") and len(item.open) == 1]
    if opening.pos_ == "ADJ" and len(first.open) == 2 and len(bare) == len(others):
        return True
    negated = NEGATION.search(first.words[:3].text) and not all(NEGATION.search(item.words.text) for item in others)
    covers = bool(negated) or opening.lower_ in ("only", "knowingly", "wilfully", "willfully", "intentionally")
    helped = opening.tag_ == "MD" and any(item.opener.tag_ in ("VB", "VBN") for item in others)
    return helped or (covers and not all(item.opener.pos_ in ("AUX", "PRON", "SCONJ") for item in others))


def _shared_end(lead_in: Span, items: Sequence[Item]) -> bool:
    """The last item ends with words that may cover the others too: "a visa or a permit if you have one"."""
    *others, last = items
    if _opened_alike(items) and last.opener.lower_ in SUBORDINATORS:
        return False
    rest, form = last.open[1:], _form(last.words)
    conditional = CONDITION.search(" ".join(word.text for word in rest))
    if conditional and "statement" not in form and not any(CONDITION.search(item.words.text) for item in others):
        return True
    if _URGENT.search(last.words.text) and not any(_URGENT.search(item.words.text) for item in others):
        return True
    if any(word.lower_ == "than" for word in rest) and any(map(_lacks_its_than, others)):
        return True
    if last.words.text.rstrip(".").endswith(")") and all(len(item.words) <= 2 for item in others):
        return True
    aside = any(word.nbor(-1).text == "," and word.pos_ in ("ADP", "SCONJ", "PRON") for word in rest)
    if aside and not all("," in item.words.text for item in others):
        return True
    # After a long item, the last one's ending is most likely its own.
    if _has_ending(last) and all(len(item.open) <= 2 for item in others) and len(last.open) > 2 and _opens_bare(last):
        return True
    lacks_object = others[-1].words[-1].pos_ in ("VERB", "ADP") and others[-1].words[-1].tag_ != "VBN"
    return lacks_object and len(others[-1].open) <= 2 < len(last.open)


def _lacks_its_than(item: Item) -> bool:
    return any(word.tag_ in ("JJR", "RBR") for word in item.words) and " than " not in item.words.text


def _opens_bare(item: Item) -> bool:
    """In "a visa or other proof of status", "other" shows that a new phrase starts."""
    return item.opener.lower_ not in ("other", "another", "any", "some")


def _has_ending(item: Item) -> bool:
    """A phrase or clause after its main word."""
    later = [word for word in item.open if word.i > item.opener.i and not word.nbor(-1).is_title]
    return any(word.pos_ in ("ADP", "SCONJ") or word.dep_ in ("relcl", "acl", "advcl") for word in later)


def _cuts_an_aside(lead_in: Span, items: Sequence[Item]) -> bool:
    unbalanced = any(
        part.text.count("(") != part.text.count(")") for part in (lead_in, *(each.words for each in items))
    )
    dashed = any("—" in item.words.text for item in items)
    return unbalanced or dashed or any(is_enclosed(item.words[0]) for item in items)


def _ends_in_another_list(lead_in: Span, items: Sequence[Item]) -> bool:
    """The sentence leads into the page's own list, or is an item of it that ends with its own "and" or "or"."""
    doc = lead_in.doc
    return doc[-1].text == ":" or doc[-1].lower_ in _JOINERS


_TESTS: dict[str, Test] = {
    "Its “and” or “or” would not be in sight.": _badly_joined,
    "Two lists would run together.": _run_together,
    "Its items may belong to either of two lists.": _opened_twice,
    "A second list may start inside the first item.": _starts_an_inner_list,
    "The lead-in's last word may suit only the first item.": _lead_in_suits_only_the_first,
    "Two items would share a bullet.": _hides_an_item,
    "It would cut into brackets, dashes or a quotation.": _cuts_an_aside,
    "It would run into the page's own list.": _ends_in_another_list,
    "It would mix “and” with “or”.": _mixed,
    "The first item would begin too late.": _began_late,
    "These are two sides of one thing, not a list.": _two_sided,
    "An item would not read correctly after the lead-in.": _unparallel,
    "The first item holds words that may apply to all.": _shared_start,
    "The last item holds words that may apply to all.": _shared_end,
    "The last item's ending would seem to apply to all.": _takes_an_ending,
    "It would part the subject from its verb.": _strands_the_verb,
}
