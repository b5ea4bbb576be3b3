"""A site's glossary and decisions as the `Editorial` that the pipeline applies."""

import secrets
import threading
from dataclasses import replace

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.orm import Session

from plainly.core.tasks import Editorial
from plainly.sites.database import transaction
from plainly.sites.tables import DECIDED_STATES, Review, Site, Term
from plainly.sites.text import digest, folded

_known: LRUCache[str, tuple[str, Editorial]] = LRUCache(256)
_lock = threading.Lock()


def revise(site: Site) -> None:
    """Call in the transaction that changes the glossary or a decision."""
    site.revision = secrets.token_hex(8)


def editorial_of(site: Site) -> Editorial:
    """For readers."""
    rules = _stored(site)
    return replace(rules, approved_only=True, version=f"{rules.version} approved") if site.approved_only else rules


def _stored(site: Site) -> Editorial:
    with _lock:
        known = _known.get(site.id)
    if known is None or known[0] != site.revision:
        known = site.revision, _read(site.id)
        with _lock:
            _known[site.id] = known
    return known[1]


def _read(site_id: str) -> Editorial:
    with transaction() as session:
        decided = (Review.site_id == site_id, Review.state.in_(DECIDED_STATES))
        decisions = session.execute(select(Review.source, Review.text).where(*decided)).all()
        return replace(
            glossary_in(session, site_id),
            approved={source: text for source, text in decisions if text is not None},
            rejected=frozenset(source for source, text in decisions if text is None),
        )


def glossary_in(session: Session, site_id: str) -> Editorial:
    """The glossary as this transaction sees it."""
    terms = sorted(session.scalars(select(Term).where(Term.site_id == site_id)), key=lambda term: term.lower)
    glossary = [(term.term, term.protected, term.replacement, term.definition) for term in terms]
    longest_first = sorted(terms, key=lambda term: -len(term.term))
    return Editorial(
        version=f"{site_id} {digest(repr(glossary))}",
        protected=tuple(term.term for term in terms if term.protected),
        replacements={folded(term.term): term.replacement for term in terms if term.replacement},
        definitions={folded(term.term): term.definition for term in longest_first if term.definition},
    )
