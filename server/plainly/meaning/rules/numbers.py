from collections.abc import Iterator
from itertools import combinations

from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.senses import CALENDAR, MEASURES
from plainly.meaning.terms import Term

UNITS = {"minute", "hour", "day", "working-day", "week", "fortnight", "month", "year"}
UNITS |= {"percent", "pounds", "dollars", "euros", *MEASURES.values()}


def _unit(side: Side, number: Term) -> str | None:
    before, after = side.terms[max(0, number.index - 1)], side.terms[number.index + 1 : number.index + 3]
    if before.says in ("pounds", "dollars", "euros"):
        return before.says
    if after and after[0].sort == "word":  # "30 calendar days"
        after = after[1:]
    return after[0].says if after and after[0].says in UNITS else None


def _place(side: Side, number: Term) -> set[str]:
    lead = side.neighbour(number, -2 if _unit(side, number) in ("pounds", "dollars", "euros") else -1)
    return {f"after {lead}"} | {
        f"{step} {t.key}" for step in (-1, 1) for t in side.near(number, step) if t.sort == "word"
    }


def _swapped(both: Comparison, one: Term, other: Term) -> bool:
    """Each of two numbers now has the words around it that the other had."""
    if one.key == other.key or one.twin is None or other.twin is None or one.twin.index < other.twin.index:
        return False
    if (one.key in CALENDAR) != (other.key in CALENDAR):  # "6 April" and "April 6"
        return False
    old, new = [_place(both.source, t) for t in (one, other)], [_place(both.rewrite, t) for t in (one.twin, other.twin)]
    return len(old[0] & new[1]) + len(old[1] & new[0]) > len(old[0] & new[0]) + len(old[1] & new[1])


@rule(
    "number",
    "A number, date or unit {}changed",
    catches=[
        ("The limit is £16,000.50.", "The limit is £16,000."),
        ("The rules start on 6 April 2025.", "The rules start on 6 August 2025."),
        ("Reply within 14 working days.", "Reply within 14 days."),
        ("You get £80 per annum.", "You get £80 a month."),
        ("The fee is $25.", "The fee is £25."),
        ("Adults pay £10 and children pay £5.", "Adults pay £5 and children pay £10."),
        ("Wait 2 days, then allow 3 weeks.", "Wait 2 weeks, then allow 3 days."),
        ("Keep copies of pages 2 and 6.", "Keep copies of pages 2 to 6."),
        ("Take 5 mg at 9am.", "Take 5 ml at 9am."),
        ("You may bring one guest.", "You can bring guests."),
        ("Send two photographs.", "Send photos."),
    ],
    passes=[
        ("Provide three references annually.", "Give 3 references each year."),
        ("Adults pay £10 and children pay £5.", "Children pay £5. Adults pay £10."),
        ("The rules commence on 6 April 2025.", "The rules start on April 6, 2025."),
        ("Stay 10 m away.", "Stay 10 metres away."),
        ("The charge is 5 per cent.", "The charge is 5%."),
    ],
)
def numbers(both: Comparison) -> Iterator[Finding]:
    source, rewrite = both.source, both.rewrite
    senses = UNITS | {term.says or "" for side in (source, rewrite) for term in side.changed if term.sort == "number"}
    # A split may repeat a number or a unit, and "2 days or 3 days" may become "2 or 3 days".
    lost = [term for term in both.lost(senses) if term.says not in rewrite.said]
    added = [term for term in both.added(senses) if term.says not in source.said and term.text.lower() != "one"]
    yield from both.describe(lost, added, after=1)

    kept = [term for term in source.terms if term.sort == "number" and term.twin]
    for term in kept:
        assert term.twin
        units = _unit(source, term), _unit(rewrite, term.twin)
        links = source.neighbour(term, 1), rewrite.neighbour(term.twin, 1)
        range_changed = (
            "to" in links
            and {"and", "or"} & set(links)
            and source.neighbour(term, 2) == rewrite.neighbour(term.twin, 2)
            and source.neighbour(term, 2)[:1].isdigit()
            and "between" not in source.keys | rewrite.keys
        )
        if range_changed or (all(units) and units[0] != units[1] and not (lost or added)):
            yield both.finding("unit", term, term.twin)
    for one, other in combinations(kept, 2):
        if _swapped(both, one, other):
            yield both.finding("exchanged", one, other.twin, "{old} and {new} have changed places.", after=0)
            return
