"""What a content designer changes without changing the meaning: lists, padding, "you" and "we", and commands.

Only `check` allows for these. Plainly's own rewrites get no such leniency."""

import re
from collections.abc import Iterator
from itertools import pairwise

from plainly.english import cues
from plainly.english.tree import is_imperative
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rules.roles import person
from plainly.meaning.terms import Term
from plainly.meaning.traced import Traced

_BULLET = r"(?:\s*\n[ \t]*(?:[-*]|\d{1,2}[.)])[ \t]+|\s*•[ \t]*)"
_LIST = re.compile(rf":(?:{_BULLET}[^\n•]*[^\s•]){{2,}}")
_ITEM = re.compile(rf"({_BULLET})([^\n•]*[^\s•])")
_HOW_MANY = re.compile(
    r",? (?:(?:do|does|meet|meets) )?(?:(?P<all>all|both|each)|(?:at least |any )?one(?: or more)?|any|either|which)"
    r"(?: of)?(?: (?:these|the following)(?: \d)?(?: (?:things|conditions|ways|reasons))?"
    r"(?: appl(?:y|ies)| (?:is|are) true)?)?$"
)
_POINTER = re.compile(r" (?:do )?(?:these|the following)(?:(?: \d)? things)?$")
_JOINED = re.compile(r"\b(and|or)$")
_ALL_NEEDED = re.compile(r"\b(?:(?:must|needs? to|ha(?:ve|s) to)(?: (?!not)\w+){0,3}|should|will|if(?: you| they)?)$")
_OR = cues.any_of("n?or")
_SAME_AS = {
    r"(?:(?<=\d)|(?<=teen)) years (?:of age|old)\b": "",
    r"(?<=\d)–(?=\d)": " to ",
    r"\b(?:he or she|he/she|s/he)\b": "they",
    r"\bhis(?: or |/)her\b": "their",
    r"\bhim(?: or |/)her\b": "them",
    r"\b(?:each and every|any and all)\b": "all",
}
_PADDING = re.compile(
    r"(?:^|(?<=[.!?:,;] )|(?<=\n))(?:(?:please )?(?:note|be (?:aware|advised|informed))(?: that|:)|"
    r"it (?:should be noted|is (?:important to (?:note|remember)|worth noting)) that|you are reminded that|"
    r"we (?:would like|wish|are writing) to (?:inform|advise|remind|tell) you that|for your information,|"
    r"\w+ (?:should (?:also )?(?:note|be aware)|are reminded) that|for the avoidance of doubt,|please|kindly)\s+(\w)",
    re.IGNORECASE,
)
_PUBLIC_BODY = cues.any_of(
    "council|authority|department|agency|office|government|service|team|board|commission|ministry|bureau|secretary"
)
_READER = re.compile(
    r"\w+(?:[ae]nt|ee|er|or)$|person|people|individual|household|veteran|pupil|citizen|business|school|institution|"
    r"staff|landlord|spouse|company|organi[sz]ation|college|academy|family|beneficiary|anyone"
)
_COUNTING = re.compile(r"\b(?:at least one|one or more|these \d|\d (?:things|ways|steps))\b")
_PARTIES = {"nsubj", "nsubjpass", "poss", "pobj", "dobj", "dative"}


def _lead_in(text: str, colon: int) -> tuple[int, str]:
    start = max(text.rfind(stop, max(0, colon - 300), colon) for stop in ("\n", ". ")) + 1
    return max(start, colon - 300), text[max(start, colon - 300) : colon]


def _joiner_in(other: str, items: list[re.Match[str]], text: str) -> str:
    """The "and" or "or" that leads to the last item's words in the other text."""
    earlier = text[items[0].start() : items[-1].start()]
    for word in re.findall(r"\w{4,}", items[-1][2])[:4]:
        joined = re.search(rf"\b(and|or)\b(?: (?!and |or )\S+){{0,3}} {word[:5]}", other)
        if joined and word[:5] not in earlier:
            return joined[1]
    return "or" if len(_OR.findall(other)) > len(_OR.findall(text)) else "and"


def _run_in(text: str, found: re.Match[str], other: str) -> Iterator[tuple[int, int, str]]:
    """The changes that turn a list into running text, with the "and" or "or" that its lead-in stands for.
    A lead-in that says neither, such as "You can use it to:", takes the `other` text's word."""
    start, lead = _lead_in(text, found.start())
    items = list(_ITEM.finditer(text, found.start(), found.end()))
    counted = _HOW_MANY.search(lead)
    if counted:
        joiner = "and" if counted["all"] else "or"
    else:
        joiner = "and" if _ALL_NEEDED.search(lead) else _joiner_in(other, items, text)
    written = {word[1] for item in items[:-1] if (word := _JOINED.search(item[2]))}
    # A lead-in that goes against its items stays, for the rules to find.
    dropped = (counted or _POINTER.search(lead)) if not (counted and written - {joiner}) else None
    yield start + dropped.start() if dropped else found.start(), items[0].start(2), " "
    for before, item in pairwise(items):
        comma = "" if before[2][-1] in ",;" or _JOINED.search(before[2]) else ","
        last = f"{joiner} " if item is items[-1] and not written else ""
        yield before.end() - before[2].endswith("."), item.start(2), f"{comma} {last}"
    if items[-1][2][-1] not in ".?!":
        yield found.end(), found.end(), "."


def restated(source: str, rewrite: str) -> tuple[Traced, Traced]:
    """Both texts as running prose, without padding. Two plain lists are best compared item by item, and stay."""
    lists = [list(_LIST.finditer(text)) for text in (source, rewrite)]
    counted = any(_HOW_MANY.search(_lead_in(one.string, one.start())[1]) for some in lists for one in some)
    alike = len(lists[0]) == len(lists[1]) and not counted
    found = []
    for text, other, some in zip((source, rewrite), (rewrite, source), lists, strict=True):
        prose = Traced.of(text).edited(change for one in some if not alike for change in _run_in(text, one, other))
        bare = prose.edited(change for one in _PADDING.finditer(prose.text) for change in _unpadded(one))
        for pattern, plain in _SAME_AS.items():
            bare = bare.edited((*one.span(), plain) for one in re.finditer(pattern, bare.text))
        found.append(bare)
    return found[0], found[1]


def _unpadded(padding: re.Match[str]) -> Iterator[tuple[int, int, str]]:
    yield padding.start(), padding.start(1), ""
    if padding[0][0].isupper():
        yield padding.start(1), padding.end(), padding[1].upper()


def _is_command(side: Side) -> bool:
    return any(is_imperative(sentence.root) for sentence in side.sentences)


def addressed(both: Comparison) -> set[Term]:
    """The source's words for the one party that has become "you", and the one that has become "we"."""
    had, has = ({person(term) for term in side.terms} for side in (both.source, both.rewrite))
    if _is_command(both.rewrite) and not _is_command(both.source):
        has.add("you")
    nouns = [term for term in both.source.changed if term.token.dep_ in _PARTIES and term.sort == "word"]
    nouns.sort(key=lambda term: (term.key in both.rewrite.keys, term.token.dep_ != "nsubj"))
    bodies = [term for term in nouns if _PUBLIC_BODY.fullmatch(term.token.lemma_) or term.token.ent_type_ == "ORG"]
    readers = [term for term in nouns if _READER.fullmatch(term.token.lemma_.lower()) and term not in bodies]
    # Where the source already says "you", any other party is someone else.
    chosen = bodies[: "we" in has] + readers[: "you" in has - had]
    keys = {term.key for term in chosen}
    theirs = {term for term in both.source.changed if person(term) == "they" and readers and "you" in has - had}
    return (
        {
            term
            for term in both.source.changed
            if term.key in keys or (term.token.dep_ == "compound" and term.token.head in [one.token for one in chosen])
        }
        | {term for term in both.rewrite.changed if chosen and person(term) in ("you", "we")}
        | theirs
    )


def became_command(both: Comparison, found: Finding) -> bool:
    """A modal is gone, and its verb is now a command."""
    if found.clue != "lost" or not found.terms or not _is_command(both.rewrite):
        return False
    verbs = both.source.near(found.terms[0], 1, 1)
    return all(verb.twin is None or is_imperative(verb.twin.token) for verb in verbs)


def _same_in_other_words(both: Comparison, found: Finding) -> bool:
    keys = [term.key for term in found.terms]
    if keys == ["and", "or"]:  # "Schools and colleges must", and "your school or college must"
        old, new = (term.token.head for term in found.terms)
        return old.tag_ in ("NNS", "NNPS") and new.tag_ in ("NN", "NNP") and old.dep_.startswith("nsubj")
    if found.clue == "added":
        new = found.terms[0].token
        around = new.doc[max(0, new.i - 1) : new.i + 3].text
        return bool(_COUNTING.search(around)) or ("or both" in around and "and/or" in both.source.text)
    if found.clue == "lost" and keys == ["within"]:  # "within the 4 week period" is no deadline
        there = {term.key for term in both.gaps[found.terms[0].gap][1]}
        return both.source.neighbour(found.terms[0], 1) == "the" and bool(there & {"in", "during"})
    return set(keys) in ({"earlier than", "less than"}, {"later than", "more than"})


def excuses(both: Comparison, parties: set[Term], kind: str, found: Finding) -> bool:
    """Whether house style explains the finding. `parties` is what `addressed` gives."""
    if kind == "entailment":  # the model cannot know who "you" is
        return bool(parties)
    if kind == "role":
        return found.clue != "exchanged" and bool(found.terms) and set(found.terms) <= parties
    if kind in ("bound", "logic", "number"):
        return _same_in_other_words(both, found)
    if kind == "name" and found.old is not None:
        return all(both.source.at.get(token.i) in parties for token in found.old)
    return kind == "force" and became_command(both, found) and found.terms[0].says in ("must", "must-not", "shall")
