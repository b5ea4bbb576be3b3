"""The report's tables, shared by its Markdown and HTML forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from plainly.lab.evaluation import markdown
from plainly.lab.evaluation.bootstrap import Figure
from plainly.lab.evaluation.changes import LONG_SENTENCE


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    meaning: str
    places: int = 1
    headline: bool = True
    """False drops the interval from Markdown, to keep its tables narrow."""


AGAINST_REFERENCES = (
    Column("sari", "SARI", "How well the words added, kept and deleted match the references, from 0 to 100.", 2),
    Column("sari_add", "Add", "SARI's F1 for added n-grams.", headline=False),
    Column("sari_keep", "Keep", "SARI's F1 for kept n-grams.", headline=False),
    Column("sari_delete", "Delete", "SARI's F1 for deleted n-grams.", headline=False),
    Column("sari_difference", "Δ SARI", "SARI minus that of the first system, on the same resamples.", 2),
    Column("dsari", "D-SARI", "SARI for documents, with penalties for length and sentence count, from 0 to 100.", 2),
    Column("dsari_difference", "Δ D-SARI", "D-SARI minus that of the first system, on the same resamples.", 2),
    Column("bleu", "BLEU", "Overlap with the references. It rewards changing nothing."),
)
OF_OUTPUTS = (
    Column("fkgl", "FKGL", "Flesch-Kincaid grade level. Lower is easier."),
    Column("words_per_sentence", "Words a sentence", "The mean length of the output's sentences.", headline=False),
    Column("changed", "Changed %", "Source sentences that were changed or left out."),
    Column("split", "Split %", "Source sentences that became two or more."),
    Column("split_long", "Long split %", f"The same, among sentences of over {LONG_SENTENCE} words."),
    Column("refused", "Refused %", "Proposed edits that the system's own checks turned down."),
    Column("flagged", "Flagged %", "Changed items that fail Plainly's meaning check."),
    Column("coherence", "Coherence", "From -1 to 1, over items whose source has two or more sentences.", 2),
)


@dataclass(frozen=True)
class Table:
    caption: str
    keys: Sequence[str]
    columns: Sequence[Column]
    rows: Sequence[tuple[Sequence[str], dict[str, Figure | None]]]


def _table(caption: str, keys: list[str], columns: Sequence[Column], rows: list[Any]) -> Table:
    filled = [column for column in columns if any(figures.get(column.key) for _, figures in rows)]
    return Table(caption, keys, filled, rows)


def reference_groups(scored: dict[str, Any]) -> list[str]:
    return list(next(iter(scored["systems"].values()))["references"])


def tables(scored: dict[str, Any]) -> list[Table]:
    systems = scored["systems"].items()
    against = [([group, name], row["references"][group]) for group in reference_groups(scored) for name, row in systems]
    return [
        _table("Against the references", ["References", "System"], AGAINST_REFERENCES, against),
        _table("The outputs", ["System"], OF_OUTPUTS, [([name], row["output"]) for name, row in systems]),
    ]


def scope(scored: dict[str, Any], report: dict[str, Any]) -> str:
    whole = scored["items"] == scored["total"]
    size = "all {total} items" if whole else "a random sample of {items} of its {total} items (seed {seed})"
    notes = [f"Split: {scored['split']}; {size.format(**scored, seed=report['seed'])}."]
    notes += [
        f"Pieces that {name} could not rewrite, scored as copies: {row['failed']}."
        for name, row in scored["systems"].items()
        if row["failed"]
    ]
    return " ".join(notes)


def method(report: dict[str, Any]) -> str:
    return (
        f"Plainly {report['plainly']}. Ranges are {report['confidence']:.0%} bootstrap intervals over items "
        f"({report['resamples']} resamples). No score against references can see a misleading sentence."
    )


def _cell(column: Column, figures: dict[str, Figure | None]) -> str:
    return (markdown.with_interval if column.headline else markdown.value)(figures.get(column.key), column.places)


def report_markdown(report: dict[str, Any]) -> str:
    parts = []
    for scored in report["sets"]:
        parts += [f"## {markdown.escaped(scored['name'])}", markdown.escaped(scope(scored, report))]
        for table in tables(scored):
            rows = ([*keys, *(_cell(column, figures) for column in table.columns)] for keys, figures in table.rows)
            parts.append(markdown.table([*table.keys, *(column.label for column in table.columns)], rows))
    return "\n\n".join([*parts, method(report)]) + "\n"
