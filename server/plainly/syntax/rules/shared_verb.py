"""One verb with two long complements joined by "and". The subject and verb are said again."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    auxiliaries,
    children,
    clause_start,
    is_imperative,
    matches,
    modal_of,
    subject_of,
    tensed,
    words,
)
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.nouns import refer_back
from plainly.syntax.pattern import Pattern, Splice, Splices, cut, end_of, word_before

_JOIN = re.compile(r"\b(?:and|as well as|together with|along with)\b")
# What these verbs say of "A and B" is true of each. It is not so for "compare", "mean" or "consist of".
_OF_EACH = cues.any_of(
    "include|contain|provide|cover|show|give|offer|submit|send|bring|attach|list|describe|state|explain|specify|"
    "identify|consider|need|require|publish|keep|retain|disclose|report|record|supply|enclose|obtain|receive|get|"
    "find|review|check|support|promote|address|reflect|outline|set|indicate|maintain|file|have|pay|hold|examine|assess"
)
_TAKES_ACTIONS = re.compile(
    r"^(?:needs?|ha(?:ve|s)|required|expected|aims?|wants?|intends?|intended|designed|encouraged|advised|agrees?|asked|"
    r"plans?|works?|working|seeks?|continues?|helps?|(?:is|are|be) responsible|committed|(?:encourages?|expects?|"
    r"requires?|asks?|advises?|helps?|allows?|enables?)(?: \w+){1,2}) (?:to|for)$"
)
_MARKERS = {"to", "that", "for", "how", "whether", "what", "on", "with", "about"}
_ITEM_STARTS = {"a", "an", "the", "any", "all", "your", "their", "its", "details", "information", "evidence", "proof"}
_COLLECTIVE = cues.any_of("between|both|sum|total|combin\\w+|respectively|together|either|one of|or|and/or|such as|"
                           "including|for example")  # fmt: skip


def _parallel_start(host: Token, join: Span) -> Token | None:
    """Where the first complement starts, if both start with the same small word: "to A and to B"."""
    doc, marker = host.doc, join.doc[join.end]
    twins = [token for token in doc[host.i + 1 : join.start] if token.lower_ == marker.lower_]
    if marker.lower_ == "to":
        twins = [twin for twin in twins if twin.tag_ == marker.tag_]
    if len(twins) > 1 and marker.tag_ == "TO" and twins[0].i == host.i + 1 and marker.head in twins[0].head.conjuncts:
        twins = twins[:1]
    if len(twins) != 1 or twins[0].tag_ != marker.tag_ or twins[0].i - host.i > 6 or marker.dep_ in {"det", "nsubj"}:
        return None
    stem = doc[host.i + 1 : twins[0].i]
    # In "give to A and to B the keys" the object is still to come.
    complete = children(host, "auxpass", "acomp", "attr") or any(token.dep_ == "dobj" for token in stem)
    if marker.tag_ == "IN" and marker.lower_ != "that" and not complete and host.lemma_ not in scope.NO_OBJECT:
        return None
    # "A plan to A and to B" is one plan; saying it twice would make two.
    if any(token.lower_ in {"a", "an"} or token.is_punct or token.like_num or token.tag_[0] == "W" for token in stem):
        return None
    return None if marker.lower_ == "that" and twins[0].dep_ != "mark" else twins[0]


def _action_start(host: Token, join: Span) -> Token | None:
    """Where the first action starts in "need to A and B" or "responsible for A-ing and B-ing"."""
    doc, second = host.doc, join.doc[join.end]
    rivals = [token for token in doc[host.i + 1 : join.start] if token.tag_ in {second.tag_, "VBP", "MD"}]
    if scope.has_purpose(doc[second.i :]):
        return None
    if len(join) > 1 or len(rivals) != 1 or second not in rivals[0].conjuncts or not list(second.rights):
        return None
    first = rivals[0]
    complete = children(first, "dobj", "prep", "ccomp") and not scope.is_unfinished(word_before(join[0]))
    shared_object = second.nbor().pos_ in {"CCONJ", "PUNCT"}
    return first if complete and not shared_object and _TAKES_ACTIONS.search(doc[host.i : first.i].text) else None


def _object_start(host: Token, join: Span) -> Token | None:
    """Where the first object starts, if what follows `join` can only be another object."""
    doc, objects = host.doc, children(host, "dobj")
    if not _OF_EACH.fullmatch(host.lemma_) or len(objects) != 1 or children(host, "auxpass", "dative", "ccomp"):
        return None
    start, tail = objects[0].left_edge, doc[join.end : -1]
    first = doc[start.i : word_before(join[0]).i + 1]
    if start.i - host.i > 1 + len(children(host, "prt")) or not first or not scope.is_phrase(tail):
        return None
    if tail[0].pos_ not in {"DET", "NOUN", "ADJ", "PRON"} or tail.root.pos_ != "NOUN" or scope.has_inner_clause(first):
        return None
    if len(join) == 1 and (tail.root not in objects[0].conjuncts or tail[0].lower_ not in _ITEM_STARTS):
        return None
    # In "the name of the owner and the tenant", the second noun may belong to "of".
    last_item = first.text.rpartition(",")[2]
    rival = any(token.pos_ in {"ADP", "VERB"} for token in first if token.idx >= first.end_char - len(last_item))
    set_off = join[0].nbor(-1).text == "," or len(join) > 1
    if rival and not set_off and not (tail[0].lower_ in {"a", "an"} and first[0].lower_ in {"a", "an"}):
        return None
    # "Send A and B to the office": the end of the sentence belongs to both.
    shared_end = any(token.head == host and not token.is_punct for token in tail if token != tail.root)
    return None if shared_end or (host.lemma_ in {"send", "submit", "give", "pay"} and " to " in tail.text) else start


def _close_list(first: Span) -> Splices | None:
    commas = [token for token in first if token.text == ","]
    if not commas or any(token.lower_ == "and" for token in first.doc[commas[-1].i : commas[-1].i + 2]):
        return []
    item = first.doc[commas[-1].i + 1 : first.end]
    listed = item.root.dep_ in {"conj", "appos"} and item[0].lower_ in _ITEM_STARTS and " and " not in item.text
    return [Splice(commas[-1].idx, end_of(commas[-1]), " and")] if listed else None


def _stem(host: Token, start: Token) -> str | None:
    """The words up to the first complement, with "also" in its place."""
    doc, subject, carried = host.doc, subject_of(host), scope.carried_opening(host)
    name = refer_back(subject) if subject is not None else "" if is_imperative(host) else None
    verb = [token.text for token in doc[tensed(host).i : start.i] if token.lower_ != "also"]
    if not verb[0].isalpha():
        verb[0] = tensed(host).norm_
    if name is None or carried is None or not verb[0].isalpha() or len(verb) > 8 or "," in verb:
        return None
    if subject is not None and any(not word.is_punct for word in doc[subject.right_edge.i + 1 : tensed(host).i]):
        return None
    verb.insert(1 if auxiliaries(host) or host.lemma_ == "be" else 0, "also")
    if subject is None:
        verb[1] = verb[1].lower()
    return carried + " ".join([name, *verb]).strip()


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _JOIN):
        host, tail = scope.host_of(join), doc[join.end : -1]
        if host is None or host.dep_ != "ROOT" or words(tail) < 5:
            continue
        # A time or manner inside a "that" clause is that clause's own.
        if (cues.CONDITION if tail[0].lower_ == "that" else scope.LIMIT).search(tail.text):
            continue
        claim = doc[clause_start(host) : join.start]
        if not scope.is_plain_claim(doc[claim.start : host.i + 3]) or cues.CONDITION.search(claim.text):
            continue
        if join.text.endswith("with") and scope.LIMIT.search(claim.text):
            continue
        locate = _action_start if tail[0].tag_ in {"VB", "VBG"} else _object_start
        start = (_parallel_start if tail[0].lower_ in _MARKERS else locate)(host, join)
        if start is None or (modal_of(host) in {"may", "might"} and host.lemma_ != "include"):
            continue
        first = doc[start.i : word_before(join[0]).i + 1]
        # A repeated "that" shows where the second point starts, so a choice inside the first does no harm.
        covered = doc[host.i : join.start].text
        if tail[0].lower_ == "that":
            covered = re.sub(r"\bor\b(?! that)", "", covered)
        if words(first) < 4 or _COLLECTIVE.search(covered) or cues.FOCUS.search(first.text):
            continue
        closing, stem = _close_list(first), _stem(host, start)
        if (
            closing is not None
            and stem is not None
            and not re.search(r", (?:or|to|in|for|at|on|by|as|with)\b", tail.text)
        ):
            yield [*closing, cut(join[0], tail[0], stem)]


PATTERN = Pattern(
    "clauses",
    "One verb covered two long points. Each now has its own sentence, which says the verb again.",
    find,
    examples={
        "The report must include a summary of the complaints, and a list of the actions taken.": (
            "The report must include a summary of the complaints. "
            "The report must also include a list of the actions taken."
        ),
        "You need to fill in the claim form and send it to your local office.": (
            "You need to fill in the claim form. You also need to send it to your local office."
        ),
        "The landlord says that the rent is late and that the flat is damaged.": (
            "The landlord says that the rent is late. The landlord also says that the flat is damaged."
        ),
    },
    leave_alone=(
        "The report must include the name of the owner and the tenant of each flat.",
        "Each owner must give to the other owners and to their agents access to the roof.",
        "We will compare the cost of the repair, and the value of the car.",
        "You must not bring a dog of any breed, and a bicycle of any size.",
    ),
)
