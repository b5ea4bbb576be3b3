"""Sharing inputs between a model's replicas, so that they finish together."""

from bisect import bisect_left
from collections.abc import Sequence


def batches(lengths: Sequence[int], most_tokens: int, replicas: int, overhead: int = 0) -> list[list[int]]:
    """Indexes of `lengths`, longest first, in as few batches as keep every replica busy.

    A batch is full at `most_tokens`, padding included. It costs its tokens, and `overhead` times its longest input.
    """
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])

    def cut(most_cost: int) -> list[list[int]]:
        found: list[list[int]] = []
        cost = 0
        for index in order:
            cost += lengths[index]
            if not found or cost > most_cost or len(found[-1]) * lengths[found[-1][0]] >= most_tokens:
                found.append([])
                cost = (overhead + 1) * lengths[index]
            found[-1].append(index)
        return found

    whole = sum(lengths) + overhead * max(lengths, default=0)
    wanted = -(-len(cut(whole)) // replicas) * replicas
    return cut(bisect_left(range(whole), True, key=lambda cost: len(cut(cost)) <= wanted))
