import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from plainly.sites.tables import Site

_LIMITS = {
    "requests_per_minute": "For all the site's readers together, and again for its keys. 1,200 at first.",
    "reader_requests_per_minute": "For one reader's address. 120 at first.",
    "max_request_bytes": "For one request to the models. 200,000 at first.",
    "max_pages": "Pages that jobs may store. 5,000 at first.",
}
_ORIGIN_HELP = "Where the site is, such as https://www.example.org. Give it once for each origin."
_json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, for scripts.")


def _site_options(function: Callable[..., None]) -> Callable[..., None]:
    for name, meaning in reversed(_LIMITS.items()):
        function = click.option(f"--{name.replace('_', '-')}", type=click.IntRange(1, 10**8), help=meaning)(function)
    only = click.option("--approved-only/--no-approved-only", default=None, help="Change only approved sentences.")
    return only(function)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _existing(context: click.Context, parameter: click.Parameter, site_id: str) -> "Site":
    from plainly.sites.registry import find_site

    if (site := find_site(site_id)) is None:
        raise click.BadParameter("there is no site with that id. `plainly sites list` shows them.")
    return site


_site_argument = click.argument("site", callback=_existing)


@click.group("sites")
def command() -> None:
    """Manage sites, their keys and their editors."""


@command.command()
@click.argument("name")
@click.option("--origin", "origins", multiple=True, required=True, help=_ORIGIN_HELP)
@_site_options
@_json_option
def create(name: str, origins: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Create a site and its first secret key."""
    from plainly.core.settings import settings
    from plainly.sites import registry

    site = registry.create_site(name, origins, **_given(options))
    key = registry.create_key(site.id, "first key")
    if as_json:
        return click.echo(json.dumps({"id": site.id, "key": key}))
    hosts = settings().hosts
    server = f"https://{hosts[0]}" if hosts else f"http://127.0.0.1:{settings().port}"
    click.echo(
        f"Site id (public):  {site.id}\n"
        f"Secret key:        {key}\n"
        "The key is shown only now. Keep it out of your pages.\n\n"
        f"Put this in your pages, with your server's public address:\n  {registry.script_tag(site, server)}\n\n"
        f"To sign in at {server}/console, add an editor:\n  plainly sites add-editor {site.id} EMAIL"
    )


@command.command("list")
def list_sites() -> None:
    """List the sites."""
    from plainly.sites import registry

    for site in (sites := registry.all_sites()):
        click.echo(f"{site.id}  {site.name}  {' '.join(registry.origins_of(site.id))}")
    if not sites:
        click.echo("There are no sites yet. See `plainly sites create --help`.", err=True)


@command.command()
@_site_argument
def show(site: "Site") -> None:
    """Show a site's settings, keys and editors."""
    _describe(site)


def _describe(site: "Site") -> None:
    from plainly.sites import editors, registry

    rows = [("Id", site.id), ("Name", site.name), *(("Origin", each) for each in registry.origins_of(site.id))]
    rows.append(("Approved text only", "yes" if site.approved_only else "no"))
    rows += [(name.replace("_", " ").capitalize(), f"{getattr(site, name):,}") for name in _LIMITS]
    for key in registry.keys_of(site.id):
        revoked = f", revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else ""
        rows.append((f"Key {key.id}", f"{key.label}, ends {key.ending}, made {key.created_at:%Y-%m-%d}{revoked}"))
    for label, value in rows + [("Editor", email) for email in editors.editors_of(site.id)]:
        click.echo(f"{label:<28}{value}")


@command.command()
@_site_argument
@click.option("--name")
@click.option("--origin", "origins", multiple=True, help=f"{_ORIGIN_HELP} These replace the old ones.")
@_site_options
def update(site: "Site", **options: Any) -> None:
    """Change a site's name, origins or limits."""
    from plainly.sites.registry import update_site

    _describe(update_site(site.id, **_given(options)))


@command.command()
@_site_argument
@click.confirmation_option(prompt="Delete the site with its keys, glossary, decisions and reports?")
def delete(site: "Site") -> None:
    """Delete a site and all its data."""
    from plainly.sites.registry import delete_site

    delete_site(site.id)
    click.echo(f"Deleted {site.name}.")


@command.command("add-key")
@_site_argument
@click.option("--label", default="key", help="What it is for.")
def add_key(site: "Site", label: str) -> None:
    """Make another secret key. It is shown only once."""
    from plainly.sites.registry import create_key

    click.echo(create_key(site.id, label))


@command.command("revoke-key")
@_site_argument
@click.argument("number", type=int)
def revoke_key(site: "Site", number: int) -> None:
    """Stop a key working, at once. `show` gives its number."""
    from plainly.sites import registry

    registry.revoke_key(site.id, number)
    click.echo(f"Key {number} is revoked.")


@command.command("add-editor")
@_site_argument
@click.argument("email")
def add_editor(site: "Site", email: str) -> None:
    """Let someone sign in to the console, or reset their password."""
    from plainly.sites import editors

    password = editors.add_editor(site.id, email)
    click.echo("This password is shown only now. It can be changed in the console.", err=True)
    click.echo(password)


@command.command("remove-editor")
@_site_argument
@click.argument("email")
def remove_editor(site: "Site", email: str) -> None:
    """Sign an editor out for good."""
    from plainly.sites import editors

    editors.remove_editor(site.id, email)
    click.echo("The editor was removed.")
