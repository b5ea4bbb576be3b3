"""A study's results as Markdown."""

from typing import Any

from plainly.lab.evaluation.markdown import number, table, with_interval
from plainly.lab.study.questions import SCALES


def summary_markdown(summary: dict[str, Any]) -> str:
    means = table(
        ["System", "Ratings", *(f"{s.key.title()} ({min(s.answers)} to {max(s.answers)})" for s in SCALES)],
        (
            [name, str(row["ratings"]), *(with_interval(row[scale.key], 2) for scale in SCALES)]
            for name, row in summary["systems"].items()
        ),
    )
    agreement = table(
        ["Scale", "Quadratic kappa", "Pairs of raters"],
        ([key.title(), number(row["kappa"], 2), str(row["rater_pairs"])] for key, row in summary["agreement"].items()),
    )
    background = table(
        ["Background", "Raters"],
        (
            [key, ", ".join(f"{answer}: {count}" for answer, count in counts.items())]
            for key, counts in summary["background"].items()
        ),
    )
    head = "Raters: {raters}. Items: {items}. Ratings: {ratings}. Means with 95% intervals; higher is better."
    return "\n\n".join([head.format_map(summary), means, agreement, background])


def comparison_markdown(comparison: dict[str, Any]) -> str:
    means = table(
        ["Scale", "System", "First run", "Second run", "CV* %"],
        (
            [key.title(), name, *(number(row[column], 2) for column in ("first", "second", "cv_star"))]
            for key, scale in comparison["scales"].items()
            for name, row in scale["systems"].items()
        ),
    )
    ranks = table(
        ["Scale", "Spearman, systems", "Spearman, items", "Items in both runs"],
        (
            [
                key.title(),
                number(scale["system_rank_correlation"], 2),
                number(scale["item_rank_correlation"], 2),
                str(scale["shared_items"]),
            ]
            for key, scale in comparison["scales"].items()
        ),
    )
    return f"{means}\n\n{ranks}"
