"""The layout stage."""

from collections.abc import Sequence

from plainly.core.tasks import BlockResult
from plainly.english.sentences import Sentence


def set_out(results: Sequence[BlockResult], settled: Sequence[list[Sentence]]) -> list[BlockResult]:
    """The results with their `breaks` and `standouts`."""
    return list(results)
