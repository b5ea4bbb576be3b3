"""The sites database: SQLite or PostgreSQL, made and migrated when it is first used."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from filelock import FileLock
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    Select,
    SQLColumnExpression,
    Text,
    create_engine,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from plainly.core.errors import SetupError
from plainly.core.settings import settings
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.sites.tables import Owned, Site
from plainly.sites.text import one_line
from plainly.web.errors import NotFound

if TYPE_CHECKING:
    from alembic.config import Config

Row = TypeVar("Row", bound=Owned)

LARGEST_NUMBER = 2**31 - 1
_MIGRATION_LOCK = int.from_bytes(b"plainly")
_NO_SUCH_SITE = "There is no site with that id. `plainly sites list` shows them."

_engines: dict[URL, Engine] = {}
_opening = threading.Lock()


def location() -> URL:
    if not (given := settings().database_url):
        return URL.create("sqlite", database=str(settings().data_dir / "sites.db"))
    url = make_url(given)
    return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")


def exists() -> bool:
    """Ask before any use that a stranger can cause, so that a server without sites never makes the file."""
    url = location()
    return url.drivername != "sqlite" or Path(url.database or "").is_file()


def engine() -> Engine:
    url = location()
    with _opening:
        if url not in _engines:
            _engines[url] = _open_sqlite(url) if url.drivername == "sqlite" else _open_postgresql(url)
        return _engines[url]


def _open_sqlite(url: URL) -> Engine:
    path = Path(url.database or "")
    opened = create_engine(url, hide_parameters=True, connect_args={"timeout": 30, "isolation_level": None})

    @event.listens_for(opened, "connect")
    def configure(connection: Any, record: Any) -> None:
        for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(opened, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns into a writer fails at once if another wrote meanwhile; one that says so first waits.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                path.touch(0o600)
            with opened.connect() as connection:
                # SQLite alters a table by dropping and remaking it, which would delete the rows that depend on it.
                connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
                with connection.begin():
                    _migrate(connection)
            opened.dispose()
    except OSError as error:
        raise SetupError(f"Could not open {path}: {error.strerror}. PLAINLY_DATA_DIR chooses its folder.") from None
    return opened


def _open_postgresql(url: URL) -> Engine:
    try:
        opened = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": 10})
    except ImportError:
        raise SetupError("PostgreSQL needs more packages: pip install 'plainly[scale]'") from None
    with opened.begin() as connection:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        _migrate(connection)
    return opened


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "plainly.sites:migrations")
    return config


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.util import CommandError

    try:
        command.upgrade(alembic_config(connection), "head")
    except CommandError:
        raise SetupError("A newer Plainly has changed the sites database. Upgrade, or restore a backup.") from None


@contextmanager
def transaction(*, writes: bool = False) -> Iterator[Session]:
    """Rows stay readable after it ends. Keep it short: never run the models or fetch a page inside one."""
    try:
        with Session(engine().execution_options(writes=writes), expire_on_commit=False) as session, session.begin():
            yield session
    except OperationalError as error:
        raise SetupError(
            "The sites database cannot be used just now. Check that it is running and has room."
        ) from error


def site_in(session: Session, site_id: str, *, lock: bool = False) -> Site:
    query = select(Site).where(Site.id == site_id)
    site = session.scalar(query.with_for_update(key_share=True) if lock else query) if site_id.isprintable() else None
    if site is None:
        raise NotFound(_NO_SUCH_SITE)
    return site


@contextmanager
def editing(site_id: str) -> Iterator[tuple[Session, Site]]:
    """Changes to one site take turns, whichever process makes them."""
    with transaction(writes=True) as session:
        yield session, site_in(session, site_id, lock=True)


def owned(session: Session, table: type[Row], site_id: str, number: int) -> Row:
    """The one way to a row by its number, so that another site's row is simply not there."""
    row = session.get(table, number) if 0 < number <= LARGEST_NUMBER else None
    if row is None or row.site_id != site_id:
        raise NotFound(f"This site has nothing with that number among its {table.__tablename__}.")
    return row


def mentions(column: SQLColumnExpression[str], words: str) -> ColumnElement[bool]:
    """In any case, and with any style of quote marks."""
    for curly, straight in STRAIGHT_QUOTES.items():
        column = func.replace(column, chr(curly), chr(straight), type_=Text)
    return column.icontains(one_line(words).translate(STRAIGHT_QUOTES), autoescape=True)


def count(session: Session, query: Select[Any]) -> int:
    return session.scalar(select(func.count()).select_from(query.order_by(None).subquery())) or 0


def some(query: Select[Any], offset: int, limit: int) -> tuple[list[Any], int]:
    """One screenful of rows, and how many there are in all."""
    with transaction() as session:
        return list(session.scalars(query.offset(offset).limit(limit))), count(session, query)
