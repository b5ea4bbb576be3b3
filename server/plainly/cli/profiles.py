import json

import click


@click.command("profiles")
@click.argument("profile", required=False, metavar="[NAME|FILE]")
def command(profile: str | None) -> None:
    """List the reader profiles, or check one and show all its settings as JSON."""
    from plainly.core.profiles import available
    from plainly.formats import files
    from plainly.report import printable

    if profile is not None:
        shown = files.read_profile(profile)
        click.echo(json.dumps(shown.model_dump(mode="json") | {"quiz": dict(shown.quiz)}, indent=2))
        return
    width = max(len(each.name) for each in available())
    for each in available():
        click.echo(files.encode(printable(f"{each.name:{width}}  {each.description or each.label}")))
