import json
from typing import Any, Literal

import click

_QUOTED_LENGTH = 60
_ROWS = {
    "Words": ("readability", "words"),
    "Sentences": ("readability", "sentences"),
    "Words a sentence": ("readability", "words_per_sentence"),
    "Grade (Flesch-Kincaid)": ("readability", "grade"),
    "Reading ease (Flesch)": ("readability", "reading_ease"),
    "Long sentences": ("long_sentences",),
    "Passives": ("passives",),
    "Hard words": ("hard_words",),
    "Distinct words": ("lexical_richness", "distinct_words"),
    "Richness (MTLD)": ("lexical_richness", "mtld"),
}


@click.command("analyze")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--profile", "-p", default="plain", metavar="NAME|FILE", help="The reader; see `plainly profiles`.")
@click.option("--rewrite", type=click.Path(allow_dash=True), help="Compare FILE with this rewrite of it.")
@click.option("--simplify", is_flag=True, help="Compare FILE with Plainly's own rewrite.")
@click.option("--json", "as_json", is_flag=True, help="Write what POST /v1/analyze would reply.")
@click.option("--as", "format", type=click.Choice(["text", "html"]), help="What FILE holds, if its name does not say.")
@click.option("--encoding", metavar="NAME", help="FILE's encoding, such as windows-1252, if it is not UTF-8.")
def command(
    file: str,
    profile: str,
    rewrite: str | None,
    simplify: bool,
    as_json: bool,
    format: Literal["text", "html"] | None,
    encoding: str | None,
) -> None:
    """Measure how hard a text or HTML file, or standard input (-), is to read, and list where."""
    if simplify and rewrite is not None:
        raise click.UsageError("Give --rewrite or --simplify, not both.")
    if file == rewrite == "-":
        raise click.UsageError("Only one of FILE and --rewrite can be standard input.")
    from plainly.formats import files, opening

    reader, source = files.read_profile(profile), opening.read_document(file, format, encoding)
    blocks, written = None if rewrite is None else opening.read_document(rewrite, format, encoding).blocks, {}
    if simplify:
        from plainly.api import simplify_blocks

        results = simplify_blocks(source.blocks, reader)
        blocks, written = [result.block for result in results], {"rewrite": source.render(results)}

    from plainly.analysis import report
    from plainly.report import printable

    reply: dict[str, Any] = report(source.blocks, blocks, reader) | written
    if not reply["readability"]["words"]:
        click.echo("There is no English prose here, or the page has opted out.", err=True)
    click.echo(json.dumps(reply, indent=2) if as_json else files.encode(printable(_view(reply))))


def _view(reply: dict[str, Any]) -> str:
    sides = [reply, reply["after"]] if "after" in reply else [reply]
    rows = [["", "Before", "After"]] if "after" in reply else []
    rows += [[name, *(_value(side, keys) for side in sides)] for name, keys in _ROWS.items()]
    rows.append(["Coherence (-1 to 1)", *map(_coherence, sides)])
    lines = [f"{name:24}" + "".join(f"{value:>14}" for value in values) for name, *values in rows]
    if findings := sides[-1]["findings"]:
        lines += ["", f"Findings{' in the rewrite' * ('after' in reply)}, by paragraph:", *map(_finding, findings)]
    return "\n".join(lines)


def _value(side: Any, keys: tuple[str, ...]) -> str:
    for key in keys:
        side = side[key]
    return "-" if side is None else f"{side:,}"


def _coherence(side: dict[str, Any]) -> str:
    return f"{side['coherence']:.2f} {side['coherence_label']}" if side["coherence_label"] else "-"


def _finding(finding: dict[str, Any]) -> str:
    text = " ".join(finding["text"].split())
    quoted = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH].rstrip() + "…"
    return f"{finding['block'] + 1:4}  {finding['kind'].replace('_', ' '):18}  “{quoted}”  {finding['message']}"
