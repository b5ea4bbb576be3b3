import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

PARTS = ("speed", "growth", "limits", "fairness", "soak")


@click.command("bench")
@click.argument("pages", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, help="Default: all but the soak.")
@click.option("--sentences", type=click.IntRange(1), default=300, show_default=True, help="For the speed part.")
@click.option("--seconds", type=click.IntRange(1), default=300, show_default=True, help="For the soak.")
@click.option("--clients", type=click.IntRange(1), default=50, show_default=True, help="For the soak.")
def command(pages: Path, parts: tuple[str, ...], sentences: int, seconds: int, clients: int) -> None:
    """Measure Plainly beside its baselines on the prose of a folder of HTML PAGES. Prints JSON."""
    from plainly.lab.benchmark import growth, load
    from plainly.lab.benchmark.prose import paragraphs_in
    from plainly.lab.benchmark.speed import speed
    from plainly.runtime.device import device

    parts, paragraphs = parts or PARTS[:-1], paragraphs_in(pages)
    figures: dict[str, Any] = {"device": device()}
    if set(parts) - {"speed"}:
        with load.own_server() as server:
            figures["start"] = {
                "seconds": round(server.start_seconds, 1),
                "megabytes": round(server.resident_megabytes()),
            }
            measures = {
                "growth": lambda: growth.growth(server, paragraphs),
                "limits": lambda: growth.refusals(server),
                "fairness": lambda: load.fairness(server, paragraphs),
                "soak": lambda: load.soak(server, paragraphs, clients=clients, seconds=seconds),
            }
            figures |= {part: measure() for part, measure in measures.items() if part in parts}
    if "speed" in parts:
        figures["speed"] = speed(paragraphs, sentences)
    click.echo(json.dumps(figures, indent=2, default=asdict))
