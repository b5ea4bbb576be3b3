import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Literal

import click

if TYPE_CHECKING:
    from plainly.words.report import Word


@click.command("words")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--profile", "-p", default="plain", metavar="NAME|FILE", help="The reader; see `plainly profiles`.")
@click.option("--word", "-w", help="Report this word or phrase, hard or not.")
@click.option("--unchecked", is_flag=True, help="Give the language model's raw substitutes, which may be wrong.")
@click.option("--json", "as_json", is_flag=True, help="Write what POST /v1/words would reply.")
@click.option("--as", "format", type=click.Choice(["text", "html"]), help="What FILE holds, if its name does not say.")
@click.option("--encoding", metavar="NAME", help="FILE's encoding, such as windows-1252, if it is not UTF-8.")
def command(
    file: str,
    profile: str,
    word: str | None,
    unchecked: bool,
    as_json: bool,
    format: Literal["text", "html"] | None,
    encoding: str | None,
) -> None:
    """List the hard words of a text or HTML file, or standard input (-), with their meanings."""
    from plainly.formats import files, opening

    reader = files.read_profile(profile)
    text = "\n\n".join(block.text for block in opening.read_document(file, format, encoding).blocks)

    from plainly.report import printable
    from plainly.words import find_words

    found = find_words(text, reader, word, unchecked=unchecked)
    if as_json:
        click.echo(json.dumps({"words": [asdict(each) for each in found]}, indent=2))
    elif found:
        click.echo(files.encode(printable(_listing(found))))
    else:
        click.echo("No hard words for this reader.")


def _listing(found: "list[Word]") -> str:
    """The hardest first, and each word once, by the use that has most to offer."""
    helpful_last = sorted(found, key=lambda word: (bool(word.definition), len(word.substitutes)))
    words = sorted({word.text.lower(): word for word in helpful_last}.values(), key=lambda word: -word.difficulty)
    width = min(32, max(len(word.text) for word in words))
    lines = [f"{'Word':{width}}  Hard  Difficulty  Easier words, or meaning"]
    for word in words:
        advice = ", ".join(word.substitutes) or word.definition or ""
        lines.append(
            f"{word.text:{width}}  {'yes' if word.hard else 'no':4}  {word.difficulty:<10.2f}  {advice}".rstrip()
        )
    return "\n".join(lines)
