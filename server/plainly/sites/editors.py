"""The people who may sign in to a site's console."""

import re
import secrets
from datetime import timedelta
from functools import cache

from sqlalchemy import delete, select
from werkzeug.security import check_password_hash, generate_password_hash

from plainly.core.errors import InputError
from plainly.sites import database
from plainly.sites.database import editing, owned, transaction
from plainly.sites.tables import Editor, Login, Site, now
from plainly.sites.text import digest, one_line

LOGIN_LASTS = timedelta(hours=12)
SHORTEST_PASSWORD = 12


def normal_email(email: str) -> str:
    return one_line(email[:255]).lower()


def parse_email(email: str) -> str:
    if not re.fullmatch(r"[^@ ]{1,64}@[^@ ]{1,189}", email := normal_email(email)):
        raise InputError("An editor is known by an email address, such as web@example.org.")
    return email


def add_editor(site_id: str, email: str) -> str:
    """The editor's new password. For an editor that is already there, this ends the old password and all logins."""
    email, password = parse_email(email), secrets.token_urlsafe(15)
    hashed = generate_password_hash(password)
    with editing(site_id) as (session, _):
        editor = session.scalar(select(Editor).where(Editor.email == email)) or Editor(site_id=site_id, email=email)
        if editor.site_id != site_id:
            raise InputError(f"{email} is an editor of another site. Use another address for this one.")
        session.execute(delete(Login).where(Login.editor_id == editor.id))
        editor.password_hash = hashed
        session.add(editor)
    return password


def remove_editor(site_id: str, email: str) -> None:
    with editing(site_id) as (session, _):
        editor = session.scalar(select(Editor).where(Editor.site_id == site_id, Editor.email == normal_email(email)))
        if editor is None:
            raise InputError("This site has no editor with that address.")
        session.delete(editor)


def editors_of(site_id: str) -> list[str]:
    with transaction() as session:
        return list(session.scalars(select(Editor.email).where(Editor.site_id == site_id).order_by(Editor.email)))


@cache
def _nobodys_hash() -> str:
    return generate_password_hash(secrets.token_urlsafe())


def sign_in(email: str, password: str) -> str | None:
    """A token for the cookie. An unknown address takes as long as a wrong password."""
    if not database.exists():
        return None
    with transaction() as session:
        editor = session.scalar(select(Editor).where(Editor.email == normal_email(email)))
    if not check_password_hash(editor.password_hash if editor else _nobodys_hash(), password) or editor is None:
        return None
    token = secrets.token_urlsafe(32)
    with transaction(writes=True) as session:
        session.execute(delete(Login).where(Login.expires_at < now()))
        session.add(Login(digest=digest(token), editor_id=editor.id, expires_at=now() + LOGIN_LASTS))
    return token


def signed_in(token: str) -> tuple[Site, Editor] | None:
    if not database.exists():
        return None
    with transaction() as session:
        live = (Login.digest == digest(token), Login.expires_at > now())
        found = session.execute(select(Site, Editor).select_from(Site).join(Editor).join(Login).where(*live)).first()
        return (found[0], found[1]) if found else None


def sign_out(token: str) -> None:
    with transaction(writes=True) as session:
        session.execute(delete(Login).where(Login.digest == digest(token)))


def change_password(editor: Editor, old: str, new: str, token: str) -> None:
    """Ends every login but the one with `token`."""
    if not check_password_hash(editor.password_hash, old):
        raise InputError("Your current password is not right.")
    if len(new) < SHORTEST_PASSWORD:
        raise InputError(f"The new password needs at least {SHORTEST_PASSWORD} characters.")
    hashed = generate_password_hash(new)
    with editing(editor.site_id) as (session, site):
        owned(session, Editor, site.id, editor.id).password_hash = hashed
        session.execute(delete(Login).where(Login.editor_id == editor.id, Login.digest != digest(token)))
