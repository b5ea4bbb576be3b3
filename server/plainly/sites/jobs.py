"""Jobs as their owner sees them: starting one, its progress, and cancelling it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

from sqlalchemy import Select, delete, func, select, update
from sqlalchemy.orm import Session

from plainly.core.errors import InputError, TooLarge
from plainly.core.profiles import load_profile
from plainly.sites import pages
from plainly.sites.database import count, editing, owned, transaction
from plainly.sites.registry import origins_of
from plainly.sites.tables import OPEN_STATES, Item, ItemKind, ItemState, Job, Site
from plainly.sites.text import one_line, origin_of, web_url
from plainly.web.errors import Busy

MAX_OPEN_JOBS = 10
MAX_SITEMAPS = 50
JOBS_KEPT = 100


@dataclass(frozen=True)
class Progress:
    id: int
    state: Literal["running", "done", "cancelled"]
    profiles: list[str]
    created_at: datetime
    total: int
    """Pages and sitemaps. It grows as sitemaps are read."""
    finished: int
    counts: dict[str, int]


def create(
    site_id: str,
    *,
    urls: Sequence[str] = (),
    sitemap: str | None = None,
    uploads: Mapping[str, str | bytes] | None = None,
    files: Sequence[tuple[str, bytes]] = (),
    profiles: Sequence[str] = ("plain",),
) -> Job:
    """Only records the work. The first profile's rewrites go to the review queue."""
    names = list(dict.fromkeys(load_profile(name).name for name in profiles))
    if not (names and (urls or sitemap or uploads or files)):
        raise InputError("A job needs a profile, and addresses, a sitemap or files.")
    origins = origins_of(site_id)
    with editing(site_id) as (session, site):
        if len(urls) + len(uploads or ()) + len(files) > site.max_pages:
            raise TooLarge(f"A job may have at most {site.max_pages:,} pages, which is this site's limit.")
        items = [Item(kind="url", name=_own(url, origins)) for url in urls]
        items += [Item(kind="sitemap", name=_own(sitemap, origins))] if sitemap else []
        items += [_upload("upload", name, content) for name, content in (uploads or {}).items()]
        for name, content in files:
            items.append(_upload("file", pages.numbered(one_line(name), (item.name for item in items)), content))
        _make_room(session, site)
        session.add(job := Job(site_id=site_id, profiles=names))
        session.flush()
        for position, item in enumerate({item.name: item for item in items}.values()):
            item.job_id, item.position = job.id, position
            session.add(item)
    return job


def _own(address: str, origins: list[str]) -> str:
    url = web_url(address)
    if origin_of(url) not in origins:
        raise InputError(f"{origin_of(url)} is not one of the site's origins: {', '.join(origins)}.")
    return str(url)


def _upload(kind: ItemKind, name: str, content: str | bytes) -> Item:
    if not 0 < len(name := one_line(name[:1000])) <= 500:
        raise InputError("An uploaded page needs a name of up to 500 characters.")
    # The byte-order mark outranks whatever encoding the page declares.
    return Item(
        kind=kind, name=name, html=content.encode("utf-8-sig", "replace") if isinstance(content, str) else content
    )


def _make_room(session: Session, site: Site) -> None:
    is_open = select(Item).where(Item.job_id == Job.id, Item.state.in_(OPEN_STATES)).exists()
    if count(session, listing(site.id).where(is_open)) >= MAX_OPEN_JOBS:
        raise Busy(f"This site has {MAX_OPEN_JOBS} jobs running. Wait for one, or cancel one.", 60)
    old = select(Job.id).where(Job.site_id == site.id, ~is_open).order_by(Job.id.desc()).offset(JOBS_KEPT - 1)
    session.execute(delete(Job).where(Job.id.in_(list(session.scalars(old)))))


def add_listed(session: Session, site: Site, job_id: int, urls: Sequence[str], sitemaps: Sequence[str]) -> str:
    """Add what a sitemap lists, once each, and say what was left out. The fetcher will refuse other origins."""
    known: dict[str, str] = dict(session.execute(select(Item.name, Item.kind).where(Item.job_id == job_id)).all())
    maps = sum(kind == "sitemap" for kind in known.values())
    room = {"sitemap": MAX_SITEMAPS - maps, "url": site.max_pages - (len(known) - maps)}
    left_out = 0
    for kind, addresses in (("sitemap", sitemaps), ("url", urls)):
        for address in addresses:
            try:
                name = str(web_url(address))
            except InputError:
                name = one_line(address[:200])  # it fails in its turn, where its owner will see why
            if name not in known and room[kind] <= 0:
                left_out += 1
            elif name not in known:
                session.add(Item(job_id=job_id, kind=kind, name=name, position=len(known)))
                known[name], room[kind] = kind, room[kind] - 1
    return f"Past the limit, and left out: {left_out:,}." if left_out else ""


def listing(site_id: str) -> Select[Job]:
    return select(Job).where(Job.site_id == site_id).order_by(Job.id.desc())


def items_of(job: Job) -> Select[Item]:
    return select(Item).where(Item.job_id == job.id).order_by(Item.position)


def find(site_id: str, number: int) -> Job:
    with transaction() as session:
        return owned(session, Job, site_id, number)


def progress(job: Job) -> Progress:
    with transaction() as session:
        found = session.execute(select(Item.state, func.count()).where(Item.job_id == job.id).group_by(Item.state))
        counts: dict[str, int] = dict.fromkeys(get_args(ItemState), 0) | dict(found.all())
    total, waiting = sum(counts.values()), sum(counts[state] for state in OPEN_STATES)
    state: Literal["running", "done", "cancelled"]
    state = "running" if waiting else "cancelled" if counts["cancelled"] else "done"
    return Progress(job.id, state, job.profiles, job.created_at, total, total - waiting, counts)


def cancel(site_id: str, number: int) -> Job:
    """Pages that are done stay. One that is under way loses its lease, so its result is thrown away."""
    with editing(site_id) as (session, _):
        job = owned(session, Job, site_id, number)
        waiting = (Item.job_id == job.id, Item.state.in_(OPEN_STATES))
        session.execute(update(Item).where(*waiting).values(state="cancelled", html=None, holder=None))
    return job
