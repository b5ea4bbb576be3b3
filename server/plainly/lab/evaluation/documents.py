"""The planner, scored on Wiki-auto and gov-plain, and the coherence score, on shuffled pages and on CoheSentia."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from plainly.core.errors import InputError
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.resources import MODELS
from plainly.core.tasks import Page, Task
from plainly.document import corpora, planner
from plainly.document.coherence import coherence, scores
from plainly.document.faults import Unit
from plainly.document.operations import OPERATIONS, Model, model
from plainly.english.screening import sentence_skip_reason, skip_reason
from plainly.english.sentences import Sentence
from plainly.formats.files import read_text
from plainly.formats.opening import read_document
from plainly.lab.training.planner import Example, wiki_examples
from plainly.parsing import parse_all, sentence_spans

SHUFFLES = 5


def figures(data: Path, split: str = "test", pages: Path | None = None) -> dict[str, Any]:
    """The saved pages (by default in `pages`, beside `data`) and CoheSentia are test sets, so dev leaves them out."""
    found = {"planner": planner_accuracy(data, split), "gov_plain": planned_work(data, split)}
    if split == "test":
        pages = pages or data.resolve().parent / "pages"
        found["cohesentia"] = human_agreement(data)
        if pages.is_dir():
            found |= {"order": order_test(page_paragraphs(pages)), "key_points": key_points(pages)}
    return found


def planner_accuracy(data: Path, split: str) -> dict[str, Any]:
    examples = wiki_examples(data, split)
    with np.load(MODELS / "planner" / "context-free.npz") as stored:
        alone = Model.of(dict(stored))
    return {
        "sentences": len(examples),
        "context": accuracy(model(), examples),
        "context_free": accuracy(alone, examples),
    }


def accuracy(classifier: Model, examples: Sequence[Example]) -> dict[str, float]:
    """The share of each class that is found, their mean (macro), and the share of all sentences (micro)."""
    right: Counter[str] = Counter()
    for example in examples:
        chances = classifier.chances(example.sentence, example.around, example.domain)
        right[example.operation] += chances[example.operation] == max(chances.values())
    sizes = Counter(example.operation for example in examples)
    each = {name: right[name] / sizes[name] for name in OPERATIONS if sizes[name]}
    return each | {"macro": float(np.mean(list(each.values()))), "micro": right.total() / len(examples)}


def _share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def planned_work(data: Path, split: str) -> dict[str, Any]:
    """What the served thresholds do to single sentences."""
    rows = corpora.gov_plain(data, split)
    planned = [(row, planner.plan([row["source"]])[0]) for row in rows]
    is_split = [(len(corpora.split_sentences(row["plain"])) > 1, "split" in name) for row, name in planned]
    return {
        "sentences": len(rows),
        "copied_though_light_differs": _share(
            [name == "copy" for row, name in planned if row["light"] != row["source"]]
        ),
        "split_where_the_reference_splits": _share([ours for theirs, ours in is_split if theirs]),
        "split_where_it_does_not": _share([ours for theirs, ours in is_split if not theirs]),
    }


def _page_files(pages: Path) -> list[Path]:
    if paths := sorted(pages.glob("*.html")):
        return paths
    raise InputError(f"{pages} has no .html files.")


def page_paragraphs(pages: Path) -> list[list[str]]:
    """The distinct paragraphs of three or more sentences."""
    blocks = (block for path in _page_files(pages) for block in read_document(path).blocks if block.kind == "paragraph")
    found = {tuple(some): block for block in blocks if len(set(some := corpora.split_sentences(block.text))) > 2}
    return [list(sentences) for sentences, block in found.items() if not skip_reason(block)]


def order_test(paragraphs: Sequence[list[str]], seed: int = 0) -> dict[str, Any]:
    """How often the true order scores higher than a shuffle. A tie is a loss."""
    chance, wins = random.Random(seed), []
    for docs in corpora.parse_groups(paragraphs):
        units = [Unit(doc) for doc in docs]
        shuffles: list[list[Unit]] = []
        while len(shuffles) < SHUFFLES:
            shuffled = chance.sample(units, len(units))
            if [unit.text for unit in shuffled] != [unit.text for unit in units]:
                shuffles.append(shuffled)
        true, *others = scores([units, *shuffles])
        wins.append(np.mean([true > other for other in others]))
    error = float(np.std(wins) / len(wins) ** 0.5)
    return {"paragraphs": len(wins), "true_order_wins": float(np.mean(wins)), "standard_error": error}


def human_agreement(data: Path) -> dict[str, Any]:
    """Correlation with the raters' consensus on each story as a whole. No story is trained on, so all are used."""
    from scipy import stats

    files = (data / "cohesentia" / name for name in ("TrainData.json", "TestData.json"))
    stories = [story for path in files for story in json.loads(read_text(path)).values()]
    ours = [coherence(" ".join(story["Text"].split())) for story in stories]
    theirs = [story["HolisticData"]["consensus_score"] for story in stories]
    pearson, spearman = stats.pearsonr(ours, theirs).statistic, stats.spearmanr(ours, theirs).statistic
    return {"stories": len(stories), "pearson": float(pearson), "spearman": float(spearman)}


def planned_page(path: Path) -> list[Sentence]:
    """A saved page's sentences, planned in key-points mode."""
    blocks, profile, page = read_document(path).blocks, load_profile(), Page()
    sentences = []
    for index, block in enumerate(blocks):
        if not skip_reason(block):
            task, reading = (
                Task(block, profile, page, key_points=True, position=index / len(blocks)),
                Reading(block.text),
            )
            sentences += [Sentence(task, reading, a, reading.text[a:b]) for a, b in sentence_spans(reading.text)]
    sentences = [sentence for sentence in sentences if not sentence_skip_reason(sentence.text)]
    for sentence, doc in zip(sentences, parse_all(each.text for each in sentences), strict=True):
        sentence.parsed = doc
    planner.assign(sentences)
    return sentences


def key_points(pages: Path) -> dict[str, Any]:
    """The operations planned for the pages' sentences, and the share of whole paragraph sentences left out."""
    planned = [
        [(each.operation, each.stands_alone and each.task.block.kind == "paragraph") for each in planned_page(path)]
        for path in _page_files(pages)
    ]
    every = [each for page in planned for each in page]
    return {
        "sentences": len(every),
        "operations": {name: _share([operation == name for operation, _ in every]) for name in OPERATIONS},
        "deleted_in_paragraphs": _share([operation == "delete" for operation, whole in every if whole]),
        "pages_with_a_deletion": _share([("delete", True) in page for page in planned]),
    }
