"""A site's protected terms, replacements and definitions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Select, or_, select
from sqlalchemy.orm import Session

from plainly.core.errors import InputError, TooLarge
from plainly.formats.files import decode
from plainly.sites import spreadsheet, suggestions
from plainly.sites.database import editing, mentions, owned, transaction
from plainly.sites.rules import revise
from plainly.sites.tables import Term
from plainly.sites.text import folded

MAX_TERMS = 5000
_RULES = ("protected", "replacement", "definition")
_LONGEST = {"term": 200, "replacement": 200, "definition": 1000}
_HEADINGS = {
    **dict.fromkeys(("term", "terms", "word", "words", "phrase", "word or phrase"), "term"),
    **dict.fromkeys(("protected", "protect", "keep", "do not change"), "protected"),
    **dict.fromkeys(("replacement", "replacements", "replace with", "use instead", "plain english"), "replacement"),
    **dict.fromkeys(("definition", "definitions", "meaning", "explanation"), "definition"),
}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)


@dataclass(frozen=True)
class Entry:
    """What is said about a term. A rule that is None stays as it was."""

    term: str
    protected: bool | None = None
    replacement: str | None = None
    definition: str | None = None
    where: str = field(default="", compare=False)
    """Leads its errors, as in "Row 3: "."""

    def __post_init__(self) -> None:
        for name, longest in _LONGEST.items():
            if len(getattr(self, name) or "") > longest:
                raise InputError(f"{self.where}A {name} may have at most {longest:,} characters.")
        if not self.term:
            raise InputError(f"{self.where}The term is missing.")
        if self.protected and self.replacement:
            raise InputError(f"{self.where}“{self.term}” cannot be both protected and replaced. Choose one.")

    @classmethod
    def of(cls, term: Term) -> "Entry":
        return cls(term.term, term.protected, term.replacement, term.definition)

    @property
    def rules(self) -> dict[str, str | bool]:
        return {name: value for name in _RULES if (value := getattr(self, name)) is not None}

    def over(self, old: "Entry") -> "Entry":
        if (self.protected and old.replacement and self.replacement is None) or (
            self.replacement and old.protected and self.protected is None
        ):
            has = "is protected" if old.protected else f"is replaced with “{old.replacement}”"
            raise InputError(
                f"{self.where}“{old.term}” {has}, and cannot be both protected and replaced. Edit it first."
            )
        new = replace(old, term=self.term, **self.rules)  # type: ignore[arg-type]
        if not any(new.rules.values()):
            raise InputError(
                f"{self.where}“{self.term}” needs to be protected, or to have a replacement or a definition."
            )
        return new


_NO_RULES = Entry("-", False, "", "")


def listing(site_id: str, search: str = "") -> Select[Term]:
    query = select(Term).where(Term.site_id == site_id).order_by(Term.lower)
    columns = (Term.lower, Term.replacement, Term.definition)
    return query.where(or_(*(mentions(column, search.lower()) for column in columns))) if search else query


def save(site_id: str, entries: Sequence[Entry], *, only: bool = False) -> dict[str, int]:
    """Add entries, or change those whose term is there in any case. With `only`, remove all the others."""
    with editing(site_id) as (session, site):
        old = {term.lower: term for term in session.scalars(listing(site_id))}
        alike = {folded(lower): term for lower, term in old.items()}
        before = {term: Entry.of(term) for term in old.values()}
        after = {} if only else dict(before)
        for entry in entries:
            lower = entry.term.lower()
            if (term := old.get(lower) or alike.get(folded(lower))) is None:
                term = alike[folded(lower)] = Term(site_id=site_id)
            after[term] = entry.over(after.get(term) or before.get(term) or _NO_RULES)
        if len(after) > MAX_TERMS:
            raise TooLarge(f"A glossary may have at most {MAX_TERMS:,} terms.")
        for term in before.keys() - after.keys():
            session.delete(term)
        for term, entry in after.items():
            term.term, term.lower = entry.term, entry.term.lower()
            for name, value in entry.rules.items():
                setattr(term, name, value)
            session.add(term)
        session.flush()
        _follow(session, site_id, before, after)
        revise(site)
    changed = sum(before.get(term, entry) != entry for term, entry in after.items())
    return {
        "added": len(after.keys() - before.keys()),
        "changed": changed,
        "removed": len(before.keys() - after.keys()),
    }


def _follow(session: Session, site_id: str, before: dict[Term, Entry], after: dict[Term, Entry]) -> None:
    pairs = [(term.term, before.get(term, _NO_RULES), after.get(term, _NO_RULES)) for term in before | after]
    replaced = [term for term, old, new in pairs if old.replacement != new.replacement]
    protected = [term for term, old, new in pairs if new.protected and not old.protected]
    suggestions.follow_glossary(session, site_id, replaced=replaced, protected=protected)


def find(site_id: str, number: int) -> Term:
    with transaction() as session:
        return owned(session, Term, site_id, number)


def remove(site_id: str, number: int) -> None:
    with editing(site_id) as (session, site):
        session.delete(term := owned(session, Term, site_id, number))
        session.flush()
        _follow(session, site_id, {term: Entry.of(term)}, {})
        revise(site)


def export_csv(site_id: str) -> bytes:
    with transaction() as session:
        return to_csv([Entry.of(term) for term in session.scalars(listing(site_id))])


def to_csv(entries: Sequence[Entry]) -> bytes:
    rows = ((each.term, "yes" if each.protected else "no", each.replacement, each.definition) for each in entries)
    return spreadsheet.write(("term", "protected", "replacement", "definition"), rows)


def from_csv(data: bytes, encoding: str | None = None, *, blanks_clear: bool = False) -> list[Entry]:
    """All of the file, or an error that names the row. An empty cell says nothing, unless `blanks_clear`."""
    found: dict[str, tuple[int, Entry]] = {}
    for number, row in spreadsheet.read(decode(data, encoding, name="The file"), _HEADINGS, "term"):
        cells = {name: cell for name, cell in row.items() if cell or blanks_clear}
        answer, where = cells.pop("protected", None), f"Row {number}: "
        if answer is not None and answer.lower() not in _ANSWERS:
            raise InputError(f"{where}“protected” must be yes or no, not “{answer[:40]}”.")
        protected = None if answer is None else _ANSWERS[answer.lower()]
        entry = Entry(cells.pop("term", ""), protected, where=where, **cells)
        first, earlier = found.setdefault(entry.term.lower(), (number, entry))
        if earlier != entry:
            raise InputError(f"Rows {first} and {number} say different things about “{entry.term}”. Keep one.")
        if len(found) > MAX_TERMS:
            raise TooLarge(f"A glossary may have at most {MAX_TERMS:,} terms.")
    return [entry for _, entry in found.values()]


def import_csv(site_id: str, data: bytes, encoding: str | None = None, *, only: bool = False) -> dict[str, int]:
    """With `only`, the file is the whole truth about its columns. Columns that it lacks are never touched."""
    return save(site_id, from_csv(data, encoding, blanks_clear=only), only=only)
