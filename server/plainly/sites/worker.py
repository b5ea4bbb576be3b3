"""Doing a job's items one at a time. The server's own thread and Celery's workers both use this."""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import TTLCache
from sqlalchemy.orm import Session

from plainly.core.errors import InputError, SetupError
from plainly.core.profiles import Profile, load_profile
from plainly.core.settings import settings
from plainly.core.tasks import BlockResult, Editorial
from plainly.formats.markup import HtmlDocument
from plainly.sites import audit, database, jobs, leases, pages, reading
from plainly.sites.addresses import Refused
from plainly.sites.fetcher import Fetcher, Gone, Unavailable
from plainly.sites.leases import Lease
from plainly.sites.registry import origins_of
from plainly.sites.rules import glossary_in
from plainly.sites.stores import JobStore
from plainly.sites.tables import Site
from plainly.sites.text import digest, one_line
from plainly.web.errors import Busy, ClientGone, NotFound, log_failure
from plainly.web.workshop import Workshop

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 4
POLL_SECONDS = 1
_FIRST_RETRY_SECONDS = 5
_ROBOTS_SECONDS = 600


class _GlossaryChanged(Exception):
    """While a page was being rewritten."""


class Worker:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._fetchers: TTLCache[tuple[int, str], Fetcher] = TTLCache(64, _ROBOTS_SECONDS)

    def run_for_ever(self) -> None:
        """The one-machine runner. Its batches give way to readers'."""
        self._workshop.loaded.wait()
        try:
            self._workshop.require_ready()
        except SetupError:
            return
        while True:
            if not self.step():
                time.sleep(POLL_SECONDS)

    def step(self) -> bool:
        """Do one item, if one is due. Never raises: an item that is left unfinished comes back with its lease's end."""
        try:
            if lease := database.exists() and leases.work_is_due() and leases.claim():
                with lease.kept():
                    self._attempt(lease)
            return bool(lease)
        except NotFound:  # the site was deleted meanwhile
            return True
        except SetupError as error:
            log.warning("Jobs are waiting. %s", error)
        except Exception as error:
            log_failure(error)
        time.sleep(_FIRST_RETRY_SECONDS)
        return False

    def _attempt(self, lease: Lease) -> None:
        item = lease.item
        if item.attempts > MAX_ATTEMPTS:
            return lease.finish("failed", f"Work on this page broke off {MAX_ATTEMPTS} times. See the server's log.")
        try:
            if item.kind == "sitemap":
                listed = self._fetcher(lease).sitemap(item.name)
                lease.finish("done", store=lambda session, site: jobs.add_listed(session, site, item.job_id, *listed))
            elif item.html is not None:
                self._page(lease, item.name, reading.read(item.html, item.name))
            else:
                address, html = self._fetcher(lease).page(item.name)
                self._page(lease, address, HtmlDocument(html))
        except ClientGone:
            pass
        except Gone as error:
            lease.finish("failed", str(error), partial(_forget, item.name))
        except Refused as error:
            lease.finish("skipped", one_line(str(error)))
        except (InputError, Unavailable) as error:
            if isinstance(error, Unavailable) and item.attempts < MAX_ATTEMPTS:
                lease.postpone(_FIRST_RETRY_SECONDS * 3 ** (item.attempts - 1), one_line(str(error)))
            else:
                lease.finish("failed", one_line(str(error)))

    def _fetcher(self, lease: Lease) -> Fetcher:
        origins = origins_of(lease.site.id)
        return self._fetchers.setdefault((lease.job.id, " ".join(origins)), Fetcher(origins, settings().fetch_networks))

    def _page(self, lease: Lease, name: str, document: HtmlDocument) -> None:
        if not document.blocks:
            # A file's name does not say which page it is.
            forget = None if lease.item.kind == "file" else partial(_forget, name)
            return lease.finish("skipped", "The page has no prose, or has opted out.", forget)
        while True:
            with suppress(_GlossaryChanged):
                return self._rewrite(lease, name, document)

    def _rewrite(self, lease: Lease, name: str, document: HtmlDocument) -> None:
        from plainly import pipeline

        is_file, profiles = lease.item.kind == "file", [load_profile(each) for each in lease.job.profiles]
        effort = self._workshop.readiness("thorough")["effort"]  # quick while BART-large is being fetched
        with database.transaction() as session:
            rules = glossary_in(session, lease.site.id)
            fingerprint = digest(repr([pipeline.version(), effort, rules.version, profiles, document.blocks]))
            known = pages.versions(session, lease.site.id, name, numbered_too=is_file)
            if not known:
                pages.check_room(session, lease.site)
        rewritten = None
        if all(page.fingerprint != fingerprint for page in known):
            store = JobStore()
            results = [self._simplify(lease, document, profile, rules, store) for profile in profiles]
            measured = audit.measure(name, document, profiles[0])
            if any(result.provisional for some in results for result in some):
                fingerprint = ""  # so that the next job tries again
            rewritten = pages.Rewritten(fingerprint, measured, results[0], store.entries)

        def keep(session: Session, site: Site) -> str | None:
            stored = name
            if rewritten:
                if glossary_in(session, site.id).version != rules.version:
                    raise _GlossaryChanged
                if is_file:
                    stored = pages.name_for_file(session, site.id, rewritten, since=lease.job.created_at)
                pages.store(session, site, replace(rewritten, audit=replace(rewritten.audit, name=stored)))
            if name != lease.item.name:
                _forget(lease.item.name, session, site)
                return f"Now at {name}"
            return f"Stored as {stored}" if stored != name else None

        lease.finish("done" if rewritten else "unchanged", store=keep)

    def _simplify(
        self, lease: Lease, document: HtmlDocument, profile: Profile, rules: Editorial, store: JobStore
    ) -> list[BlockResult]:
        while not lease.lost.is_set():
            try:
                return self._workshop.simplify(
                    document.blocks,
                    profile,
                    editorial=rules,
                    effort="thorough",
                    priority="background",
                    gone=lease.lost.is_set,
                    store=store,
                )
            except Busy as busy:
                lease.lost.wait(busy.retry_after)
        raise ClientGone


def _forget(name: str, session: Session, site: Site) -> None:
    pages.forget(session, site, pages.named(session, site.id, name))
