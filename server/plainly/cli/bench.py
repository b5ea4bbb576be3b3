import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

PARTS = ("speed", "features", "growth", "limits", "fairness", "soak")


@click.command("bench")
@click.argument("pages", type=click.Path(exists=True, path_type=Path))
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, help="Default: all but the soak.")
@click.option(
    "--profile",
    "-p",
    "profiles",
    multiple=True,
    default=["plain"],
    show_default=True,
    help="Speed takes each; features and growth take the first.",
)
@click.option("--sentences", type=click.IntRange(1), default=300, show_default=True, help="For the speed part.")
@click.option("--words", type=click.IntRange(1), default=150, show_default=True, help="In a feature's small input.")
@click.option("--letter", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Also time this file.")
@click.option("--seconds", type=click.IntRange(1), default=300, show_default=True, help="For the soak.")
@click.option("--clients", type=click.IntRange(1), default=50, show_default=True, help="For the soak.")
def command(
    pages: Path,
    parts: tuple[str, ...],
    profiles: tuple[str, ...],
    sentences: int,
    words: int,
    letter: Path | None,
    seconds: int,
    clients: int,
) -> None:
    """Measure Plainly beside its baselines. Prints JSON.

    PAGES is a folder of HTML files, or a .jsonl file with a sentence in each line's "source".
    """
    from plainly.core.profiles import load_profile
    from plainly.lab.benchmark import growth, load
    from plainly.lab.benchmark.features import features
    from plainly.lab.benchmark.prose import paragraphs_in
    from plainly.lab.benchmark.serving import own_server
    from plainly.lab.benchmark.speed import speed
    from plainly.runtime.device import device

    for each in profiles:
        load_profile(each)
    profile = profiles[0]
    parts, paragraphs = parts or PARTS[:-1], paragraphs_in(pages)
    figures: dict[str, Any] = {"device": device(), "profile": profile}
    if set(parts) - {"speed"}:
        with own_server() as server:
            figures["start"] = {
                "seconds": round(server.start_seconds, 1),
                "megabytes": round(server.resident_megabytes()),
            }
            measures = {
                "growth": lambda: growth.growth(server, paragraphs, profile),
                "limits": lambda: growth.refusals(server),
                "fairness": lambda: load.fairness(server, paragraphs),
                "soak": lambda: load.soak(server, paragraphs, clients=clients, seconds=seconds),
                # Last, because it loads BART-large.
                "features": lambda: features(server, paragraphs, profile, words, letter),
            }
            figures |= {part: measure() for part, measure in measures.items() if part in parts}
    if "speed" in parts:
        figures["speed"] = speed(paragraphs, sentences, profiles)
    click.echo(json.dumps(figures, indent=2, default=asdict))
