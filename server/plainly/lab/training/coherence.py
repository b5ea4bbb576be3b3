"""Teaching the coherence network to tell a paragraph from its shuffles, and from itself with a stranger's sentence."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from plainly.document import corpora
from plainly.document.flow import links, roles
from plainly.document.traits import Traits, between

LONGEST = 5
HIDDEN = 24
MIN_KEY_COUNT = 6
BATCH = 64
# The squared-weight penalty for each table. Words and vectors would otherwise learn the topics of the training sets.
PENALTIES = {"key_roles": 8e-3, "vector_roles": 1e-3, "pair": 1e-3, "before": 1e-3, "after": 1e-3, "out": 1e-3}

Source = tuple[list[list[Traits]], float]
"""Paragraphs of one kind, and how much each counts."""


@dataclass(frozen=True)
class Example:
    sentences: list[Traits]
    """In order, and then one from another paragraph."""
    pairs: np.ndarray
    weight: float


def read_sources(data: Path, paragraphs: Path) -> list[Source]:
    news = [each for level in ("advanced", "elementary") for each in corpora.one_stop_english(data, level)]
    wiki = [document.sentences for document in corpora.wiki_auto(data, "train")]
    summaries = corpora.cochrane_summaries(data)
    kinds = [
        (corpora.written_paragraphs(paragraphs, "train"), 6.0),
        (corpora.plain_language_pages(data), 3.0),
        (news, 1.0),
        ([each[start : start + LONGEST] for each in summaries for start in (0, LONGEST)], 1.0),
        ([each[:LONGEST] for each in wiki], 0.3),
    ]
    parsed = (
        (corpora.parse_groups(each[:LONGEST] for each in some if len(each) > 2), weight) for some, weight in kinds
    )
    return [([[Traits(doc[:]) for doc in docs] for docs in some], weight) for some, weight in parsed]


def examples_of(sources: Sequence[Source], seed: int = 1) -> list[Example]:
    chance, examples = random.Random(seed), []
    for paragraphs, weight in sources:
        for index, paragraph in enumerate(paragraphs):
            for part, share in ((paragraph, 1.0), (paragraph[:2], 0.2)):
                other = paragraphs[(index + chance.randrange(1, max(2, len(paragraphs)))) % len(paragraphs)]
                sentences = [*part, chance.choice(other)]
                pairs = np.array([[between(a, b) for b in sentences] for a in sentences], np.float32)
                examples.append(Example(sentences, pairs, weight * share))
    return examples


@cache
def _arrangements(count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """How much each pair and each role counts in: the true order, its shuffles, then the stranger in each place."""
    true = range(count)
    orders = [*permutations(true), *([count if at == place else at for at in true] for place in true)]
    linked, placed = torch.zeros(len(orders), count + 1, count + 1, 2), torch.zeros(len(orders), count + 1, 3)
    for row, order in enumerate(orders):
        for first, second, far, weight in links(count):
            linked[row, order[first], order[second], far] = weight
        placed[row, list(order)] = torch.tensor(roles(count))
    return linked.flatten(1).T, placed.flatten(1).T


def _tensors(examples: Sequence[Example], rows: dict[str, int]) -> dict[str, torch.Tensor]:
    sentences = [sentence for example in examples for sentence in example.sentences]
    keys = [sorted(rows[key] for key in sentence.keys if key in rows) for sentence in sentences]
    shape = (len(examples), len(examples[0].sentences), -1)
    return {
        "pairs": torch.tensor(np.stack([example.pairs for example in examples])),
        "cues": torch.tensor(np.stack([sentence.cues for sentence in sentences])).view(shape),
        "vectors": torch.tensor(np.stack([sentence.vector for sentence in sentences])).view(shape),
        "keys": torch.tensor([row for some in keys for row in some], dtype=torch.long),
        "offsets": torch.tensor(np.cumsum([0, *map(len, keys)])[:-1]),
        "weights": torch.tensor([example.weight for example in examples]),
    }


def _loss(w: dict[str, Any], batch: dict[str, torch.Tensor]) -> torch.Tensor:
    pairs, cues = batch["pairs"], batch["cues"]
    count = cues.shape[1] - 1
    hidden = pairs @ w["pair"] + (cues @ w["before"])[:, :, None] + (cues @ w["after"])[:, None] + w["bias"]
    linked = hidden.relu() @ w["out"] + pairs @ w["direct"] + w["out_bias"]
    lexical = functional.embedding_bag(batch["keys"], w["key_roles"], batch["offsets"], mode="sum")
    placed = cues @ w["cue_roles"] + batch["vectors"] @ w["vector_roles"] + lexical.view(len(cues), -1, 3)
    by_link, by_role = _arrangements(count)
    totals = linked.flatten(1) @ by_link + placed.flatten(1) @ by_role
    behind = functional.softplus(totals[:, 1:] - totals[:, :1])
    ranking = behind[:, :-count].mean(1) + 0.4 * behind[:, -count:].mean(1)
    # Ranking alone would leave the score's level free, and scores of different texts could not be compared.
    odds = w["scale"] * totals / (count - 1)
    wrong = functional.softplus(odds[:, 1:])
    level = functional.softplus(-odds[:, 0]) + (wrong[:, :-count].mean(1) + wrong[:, -count:].mean(1)) / 2
    return ((ranking + 0.25 * level) * batch["weights"]).sum() / BATCH


def train(examples: Sequence[Example], members: int = 5, epochs: int = 8) -> dict[str, np.ndarray]:
    """The mean of several networks, as one network with all their hidden units."""
    trained = [_train_one(examples, epochs, seed) for seed in range(members)]
    joined = {"keys": trained[0]["keys"]}
    for name in trained[0].keys() - {"keys"}:
        tables = [weights[name] for weights in trained]
        if name == "out":
            joined[name] = np.concatenate(tables) / members
        elif name in ("pair", "before", "after", "bias"):
            joined[name] = np.concatenate(tables, axis=-1)
        else:
            joined[name] = np.mean(tables, axis=0)
    return joined


def _train_one(examples: Sequence[Example], epochs: int, seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    whole = [example.sentences[:-1] for example in examples if len(example.sentences) > 3]
    counts = Counter(key for sentences in whole for sentence in sentences for key in sentence.keys)
    rows = {key: row for row, key in enumerate(sorted(key for key in counts if counts[key] >= MIN_KEY_COUNT))}
    batches = []
    for size in range(3, LONGEST + 2):
        alike = [example for example in examples if len(example.sentences) == size]
        chance.shuffle(alike)
        batches += [_tensors(alike[start : start + BATCH], rows) for start in range(0, len(alike), BATCH)]
    pair, cue, vector = (batches[0][name].shape[-1] for name in ("pairs", "cues", "vectors"))
    random_start = {"pair": (pair, HIDDEN), "before": (cue, HIDDEN), "after": (cue, HIDDEN), "out": (HIDDEN, 2)}
    zero_start = {"bias": (HIDDEN,), "direct": (pair, 2), "out_bias": (2,), "cue_roles": (cue, 3)}
    zero_start |= {"key_roles": (len(rows), 3), "vector_roles": (vector, 3)}
    w = {name: 0.1 * torch.randn(shape) for name, shape in random_start.items()} | {"scale": torch.tensor(1.0)}
    w |= {name: torch.zeros(shape) for name, shape in zero_start.items()}
    optimiser = torch.optim.Adam([table.requires_grad_() for table in w.values()], lr=0.01)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, epochs * len(batches))
    for _ in range(epochs):
        for batch in chance.sample(batches, len(batches)):
            optimiser.zero_grad()
            (_loss(w, batch) + sum(rate * w[name].square().sum() for name, rate in PENALTIES.items())).backward()
            optimiser.step()
            schedule.step()
    return {name: table.detach().numpy() for name, table in w.items()} | {"keys": np.array(list(rows))}
