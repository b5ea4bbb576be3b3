from collections.abc import Iterator, Sequence
from itertools import groupby

from plainly.english.cues import any_of
from plainly.meaning.accounting import Accounts
from plainly.meaning.comparison import Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term
from plainly.parsing import Span

MIN_ENTAILMENT = 0.6
_AGREEMENT = "(?:tenanc|polic)(?:y|ies)|(?:lease|licen[cs]e|contract|agreement|deed|will and testament)s?"
# A word: what shows that it has its legal or medical sense, and the everyday words that then mean something else.
_SPECIAL_SENSES = {
    "determine": (rf"(?:{_AGREEMENT}|term|interest)(?: shall| will| may)?(?: \w+ly)? determines?", "decide find"),
    "consideration": (r"in consideration (?:of|for)|(?:valuable|nominal|good) consideration", "thought think"),
    "execute": (r"execut\w+ (?:\w+ ){1,2}(?:deed|will|lease)|(?:deed|will|lease) (?:\w+ ){1,2}executed", "carry do"),
    "avoid": (rf"avoid\w* (?:the|a|your) (?:{_AGREEMENT})", "stay keep prevent"),
    "prejudice": ("without prejudice", "bias unfairness"),
    "distress": ("distress for rent|levy distress", "upset worry suffering"),
    "demise": (_AGREEMENT, "death die"),
    "instrument": ("statutory|negotiable|legal|written", "tool device"),
    "damage": (r"(?:claim|award|pay|seek|liable)\w* (?:\w+ )?damages", "harm"),
    "chronic": ("illness|pain|disease|conditions?", "severe serious bad"),
    "positive": (r"tests?|tested|results?", "good"),
    "negative": (r"tests?|tested|results?", "bad"),
}
_STAGES = {
    "asked": any_of(r"appl(?:y|ies|ied|ying) for|ask\w* for|request(?:ed|ing)"),
    "qualified": any_of(r"eligible for|qualif\w+ for"),
    "got": any_of(r"receipt of|receiv\w+|gets?|getting|got|holds?|awarded|granted|approved for"),
}


def _phrase(side: Side, terms: Sequence[Term]) -> Span:
    words = [term for term in terms if term.sort != "glue"]
    return side.words(words[0], words[-1].index - words[0].index, across_stops=True)


def _false_friends(both: Accounts) -> Iterator[Finding]:
    """Words that are synonyms on most pages, but not in this sentence's field."""
    for old in both.source.changed:
        field, everyday = _SPECIAL_SENSES.get(old.token.lemma_, ("", ""))
        if field and any_of(field).search(old.token.sent.text):
            for new in both.gaps[old.gap][1]:
                if new.token.lemma_ in everyday.split():
                    yield both.finding("special sense", old, new, "{old} has a special sense here, not {new}.", 0)


def _stages(terms: list[Term]) -> dict[str, Term]:
    return {stage: term for term in terms for stage, words in _STAGES.items() if words.match(_from(term))}


def _from(term: Term) -> str:
    return term.token.doc[term.token.i : term.token.i + 2].text


def _other_stage(both: Accounts) -> Iterator[Finding]:
    """Asking for a benefit, being able to get it and having it are different tests."""
    for lost, added in both.gaps:
        old, new = _stages(lost), _stages(added)
        can = any(word.tag_ == "MD" for term in (*old.values(), *new.values()) for word in term.token.sent)
        if len(old) == len(new) == 1 and old.keys() != new.keys() and ("asked" in old | new or not can):
            wording = "{old} and {new} are different stages of getting something."
            (was,), (now,) = old.values(), new.values()
            yield both.finding("stage", was, now, wording, after=1)


def _runs(terms: list[Term]) -> Iterator[tuple[Term, ...]]:
    return (tuple(run) for _, run in groupby(terms, lambda term: term.gap))


@rule(
    "omission",
    "Something was {}left out",
    catches=[
        ("Bring your passport, a photograph and the fee.", "Bring your passport and the fee."),
        ("The grant is for small businesses.", "The grant is for businesses."),
    ],
    passes=[
        ("In order to obtain assistance, telephone us.", "To get help, call us."),
        ("We will carry out an inspection of the property.", "We will inspect the property."),
    ],
)
def omissions(both: Accounts) -> Iterator[Finding]:
    for run in _runs(both.account.dropped):
        yield Finding("lost", _phrase(both.source, run), None, "nothing in the rewrite stands for {old}.", run)


@rule(
    "addition",
    "Something was {}added",
    catches=[
        ("Bring the form.", "Bring the form and your passport."),
        ("You can appeal to the tribunal.", "You can appeal to the tribunal through a lawyer."),
    ],
    passes=[("The fee, which is £5, covers postage.", "The fee covers postage. This fee is £5.")],
)
def additions(both: Accounts) -> Iterator[Finding]:
    for run in _runs(both.account.invented):
        yield Finding("added", None, _phrase(both.rewrite, run), "nothing in the source stands for {new}.", run)


@rule(
    "word",
    "A word was {}replaced by one that does not mean the same",
    catches=[
        ("You can refinance your mortgage.", "You can cancel your mortgage."),
        ("The lease will determine on the sale of the house.", "The lease will decide on the sale of the house."),
        ("It is free if you receive Carer’s Allowance.", "It is free if you apply for Carer’s Allowance."),
        ("Bring it if you have applied for a visa.", "Bring it if you have been granted a visa."),
        ("Tell us about any chronic illness.", "Tell us about any serious illness."),
        ("It is sent without prejudice to your rights.", "It is sent without bias to your rights."),
    ],
    passes=[
        ("You can purchase additional permits.", "You can buy extra permits."),
        ("You are eligible for a refund.", "You can get a refund."),
    ],
)
def swaps(both: Accounts) -> Iterator[Finding]:
    yield from _false_friends(both)
    yield from _other_stage(both)
    for run in _runs(sorted(both.account.swapped, key=lambda term: term.gap)):
        old, new = both.gaps[run[0].gap]
        yield Finding("replaced", _phrase(both.source, old), _phrase(both.rewrite, new), terms=run)


@rule(
    "entailment",
    "The two texts {}do not say the same",
    catches=[("The office is open in the morning.", "The office is closed in the morning.")],
    passes=[("The office relocated from Leeds to York.", "The office moved from Leeds to York.")],
)
def entailed(both: Accounts) -> Iterator[Finding]:
    if both.inferences is None:
        return
    backward, forward = both.inferences
    if forward.follows < MIN_ENTAILMENT:
        yield Finding("added", None, both.rewrite.doc[:], "the source does not support all of {new}.")
    elif backward.follows < MIN_ENTAILMENT:
        yield Finding("lost", both.source.doc[:], None, "the rewrite does not cover all of {old}.")
