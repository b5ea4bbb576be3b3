"""Sites, their origins and their secret keys."""

import secrets
from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from plainly.core.errors import InputError
from plainly.sites import database
from plainly.sites.database import editing, owned, site_in, transaction
from plainly.sites.tables import Key, Origin, Site, now
from plainly.sites.text import digest, one_line, parse_origin
from plainly.web.errors import NotFound


def create_site(name: str, origins: Iterable[str], **options: Any) -> Site:
    site = Site(id=f"site_{secrets.token_hex(8)}", name=_name(name), **options)
    parsed = _parsed(origins)
    with transaction(writes=True) as session:
        session.add(site)
        session.flush()
        _set_origins(session, site, parsed)
    return site


def update_site(site_id: str, *, name: str | None = None, origins: Iterable[str] = (), **options: Any) -> Site:
    """Origins, if there are any, take the place of the old ones."""
    with editing(site_id) as (session, site):
        site.name = site.name if name is None else _name(name)
        for option, value in options.items():
            setattr(site, option, value)
        if origins:
            _set_origins(session, site, _parsed(origins))
    return site


def delete_site(site_id: str) -> None:
    with editing(site_id) as (session, site):
        session.delete(site)


def _name(name: str) -> str:
    if not 0 < len(name := one_line(name)) <= 200:
        raise InputError("A name has from 1 to 200 characters.")
    return name


def _parsed(origins: Iterable[str]) -> set[str]:
    if not (parsed := set(map(parse_origin, origins))):
        raise InputError("A site needs at least one origin, such as https://www.example.org.")
    return parsed


def _set_origins(session: Session, site: Site, origins: set[str]) -> None:
    session.execute(delete(Origin).where(Origin.site_id == site.id))
    session.add_all(Origin(site_id=site.id, origin=origin) for origin in origins)


def all_sites() -> list[Site]:
    if not database.exists():
        return []
    with transaction() as session:
        return list(session.scalars(select(Site).order_by(Site.created_at)))


def find_site(site_id: str) -> Site | None:
    if not database.exists():
        return None
    with transaction() as session:
        try:
            return site_in(session, site_id)
        except NotFound:
            return None


def origins_of(site_id: str) -> list[str]:
    with transaction() as session:
        return list(session.scalars(select(Origin.origin).where(Origin.site_id == site_id).order_by(Origin.origin)))


def is_site_origin(origin: str) -> bool:
    if not (database.exists() and origin.isprintable()):
        return False
    with transaction() as session:
        return session.scalar(select(Origin.site_id).where(Origin.origin == origin).limit(1)) is not None


def create_key(site_id: str, label: str) -> str:
    """The secret, which cannot be had again. It is 256 random bits, so a fast hash is enough."""
    secret = f"plainly_{secrets.token_urlsafe(32)}"
    with editing(site_id) as (session, site):
        session.add(Key(site_id=site.id, label=_name(label), digest=digest(secret), ending=secret[-4:]))
    return secret


def keys_of(site_id: str) -> list[Key]:
    with transaction() as session:
        return list(session.scalars(select(Key).where(Key.site_id == site_id).order_by(Key.id)))


def revoke_key(site_id: str, number: int) -> None:
    with editing(site_id) as (session, _):
        key = owned(session, Key, site_id, number)
        key.revoked_at = key.revoked_at or now()


def find_key(secret: str) -> tuple[Site, Key] | None:
    if not database.exists():
        return None
    with transaction() as session:
        live = select(Site, Key).join(Key).where(Key.digest == digest(secret), Key.revoked_at.is_(None))
        found = session.execute(live).first()
        return (found[0], found[1]) if found else None


def script_tag(site: Site, server: str) -> str:
    return f'<script src="{server.rstrip("/")}/embed.js" data-site="{site.id}" defer></script>'
