"""A site's protected terms, replacements and definitions."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Select, or_, select

from plainly.core.errors import InputError, TooLarge
from plainly.formats.files import decode
from plainly.sites import spreadsheet
from plainly.sites.database import editing, owned, transaction
from plainly.sites.rules import revise
from plainly.sites.tables import Term
from plainly.sites.text import one_line

MAX_TERMS = 5000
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
    term: str
    protected: bool = False
    replacement: str = ""
    definition: str = ""

    def __post_init__(self) -> None:
        for field, longest in _LONGEST.items():
            if len(getattr(self, field)) > longest:
                raise InputError(f"A {field} may have at most {longest:,} characters.")
        if not self.term:
            raise InputError("The term is missing.")
        if self.protected and self.replacement:
            raise InputError(f"“{self.term}” cannot be both protected and replaced. Choose one.")
        if not (self.protected or self.replacement or self.definition):
            raise InputError(f"“{self.term}” needs to be protected, or to have a replacement or a definition.")


def listing(site_id: str, search: str = "") -> Select[Term]:
    query = select(Term).where(Term.site_id == site_id).order_by(Term.lower)
    columns = (Term.lower, Term.replacement, Term.definition)
    return query.where(or_(*(column.icontains(one_line(search).lower(), autoescape=True) for column in columns)))


def save(site_id: str, entries: Sequence[Entry], *, replace: bool = False) -> dict[str, int]:
    """Add entries, or change those whose term is there in any case. With `replace`, remove all the others."""
    new = {entry.term.lower(): entry for entry in entries}
    with editing(site_id) as (session, site):
        old = {term.lower: term for term in session.scalars(listing(site_id))}
        gone = old.keys() - new.keys() if replace else set()
        if len(old.keys() | new.keys()) - len(gone) > MAX_TERMS:
            raise TooLarge(f"A glossary may have at most {MAX_TERMS:,} terms.")
        for lower in gone:
            session.delete(old[lower])
        changed = 0
        for lower, entry in new.items():
            term = old.get(lower) or Term(site_id=site_id, lower=lower)
            changed += lower in old and entry != _entry(term)
            for field, value in asdict(entry).items():
                setattr(term, field, value)
            session.add(term)
        revise(site)
    return {"added": len(new.keys() - old.keys()), "changed": changed, "removed": len(gone)}


def find(site_id: str, number: int) -> Term:
    with transaction() as session:
        return owned(session, Term, site_id, number)


def remove(site_id: str, number: int) -> None:
    with editing(site_id) as (session, site):
        session.delete(owned(session, Term, site_id, number))
        revise(site)


def _entry(term: Term) -> Entry:
    return Entry(term.term, term.protected, term.replacement, term.definition)


def export_csv(site_id: str) -> bytes:
    with transaction() as session:
        return to_csv([_entry(term) for term in session.scalars(listing(site_id))])


def to_csv(entries: Sequence[Entry]) -> bytes:
    rows = ((each.term, "yes" if each.protected else "no", each.replacement, each.definition) for each in entries)
    return spreadsheet.write(("term", "protected", "replacement", "definition"), rows)


def from_csv(data: bytes, encoding: str | None = None) -> list[Entry]:
    """All of the file, or an error that names the row."""
    found: dict[str, tuple[int, Entry]] = {}
    for number, cells in spreadsheet.read(decode(data, encoding, name="The file"), _HEADINGS, "term"):
        answer = cells.pop("protected", "")
        if (protected := _ANSWERS.get(answer.lower())) is None:
            raise InputError(f"Row {number}: “protected” must be yes or no, not “{answer[:40]}”.")
        try:
            entry = Entry(cells.pop("term", ""), protected, **cells)
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from None
        first, earlier = found.setdefault(entry.term.lower(), (number, entry))
        if earlier != entry:
            raise InputError(f"Rows {first} and {number} say different things about “{entry.term}”. Keep one.")
        if len(found) > MAX_TERMS:
            raise TooLarge(f"A glossary may have at most {MAX_TERMS:,} terms.")
    return [entry for _, entry in found.values()]
