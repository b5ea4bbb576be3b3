import random

import pytest

from plainly.runtime.batching import batches


@pytest.mark.parametrize("count", [0, 1, 2, 7, 300])
def test_every_input_is_in_one_batch_that_fits(count):
    lengths = random.Random(count).choices(range(1, 120), k=count)
    found = batches(lengths, 640, replicas=2, overhead=8)
    assert sorted(index for batch in found for index in batch) == list(range(count))
    assert all((len(batch) - 1) * max(lengths[index] for index in batch) < 640 for batch in found)


def test_each_replica_gets_one_batch_of_the_same_cost():
    assert batches([10, 60, 20, 30], 640, replicas=2) == [[1], [3, 2, 0]]


def test_a_batch_that_takes_more_steps_gets_fewer_inputs():
    lengths = [40, *[20] * 12]
    assert [len(batch) for batch in batches(lengths, 640, replicas=2)] == [6, 7]
    assert [len(batch) for batch in batches(lengths, 640, replicas=2, overhead=8)] == [2, 11]


def test_a_limit_of_one_token_still_takes_every_input():
    assert batches([5, 9], 1, replicas=1) == [[1], [0]]
