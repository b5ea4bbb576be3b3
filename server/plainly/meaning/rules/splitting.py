from collections.abc import Iterator

from plainly.meaning.comparison import Comparison, Finding
from plainly.meaning.rule import rule
from plainly.meaning.splits.faults import CHECKS
from plainly.meaning.splits.parts import Split


@rule(
    "split",
    "A sentence was {}split in a way that changes it",
    catches=[
        ("We will remove vehicles that block the road.", "We will remove vehicles. They block the road."),
        ("You qualify if you live here and your income is low.", "You qualify if you live here. Your income is low."),
        (
            "In Wales you must register the flat and pay a fee.",
            "In Wales you must register the flat. You must pay a fee.",
        ),
        ("We will usually visit and take some photographs.", "We will usually visit. We will take some photographs."),
        (
            "The landlord claims that the rent is late and that the flat is damaged.",
            "The landlord claims that the rent is late. The flat is damaged.",
        ),
    ],
    passes=[
        ("Sign the form and send it to us.", "Sign the form. Send it to us."),
        ("The hall is free, but if you cancel you must pay.", "The hall is free. But if you cancel you must pay."),
    ],
)
def splits(both: Comparison) -> Iterator[Finding]:
    if both.is_split and both.source.text.strip():
        split = Split(both)
        yield from (found for check in CHECKS for found in check(split))
