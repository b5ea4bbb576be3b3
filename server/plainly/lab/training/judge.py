"""Fine-tuning the network that judges a change in its sentence: an edit, a note, a list or a whole rewrite."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import transformers

from plainly.admission.marking import VERDICTS, Marked, Replacement, as_note, mark, mark_rewrite
from plainly.english.alignment import Change
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.lab.training.hashed import with_sentences
from plainly.lab.training.labels import Labelled, Row, for_training, read_drafts, read_labels
from plainly.lab.training.loop import IGNORED, Example, Recipe, fit_tagger

Encode = Callable[[str], list[int]]
Verdicts = list[tuple[Sequence[Replacement], str]]
_SAVE_EVERY = 50
_SOUND_KEPT = 0.5
"""The share of inputs with no fault that each pass takes. They teach least, and calibration restores the odds."""


def train_on_edits(labelled: Sequence[Labelled], recipe: Recipe, out: Path, views: int) -> None:
    """Each edit `views` times, in different company, so that its verdict does not lean on its neighbours."""
    rng, encode = random.Random(recipe.seed), _encoder(recipe)
    examples = [each for _ in range(views) for each in _apart(_edits(labelled), encode, rng)]
    fit_tagger(examples, len(VERDICTS), recipe, out, _SAVE_EVERY)


def train_on_everything(data: Path, own: Path, recipe: Recipe, out: Path, start: Path, passes: int) -> None:
    """Going on from a network that knows edits."""
    rng, encode = random.Random(recipe.seed), _encoder(recipe)
    notes, lists = (for_training(with_sentences(own / f"{name}.jsonl", data, own)) for name in ("notes", "lists"))
    noted: list[tuple[str, Verdicts]] = [
        (row["source"], [(as_note(*note), verdict) for *note, verdict in row["notes"]]) for row in notes
    ]
    examples = [
        *_apart([*_edits(read_labels(own / "edits" / "strict.jsonl", data, own)), *noted], encode, rng),
        *(_together(row, encode) for row in [*for_training(read_drafts(data, own)), *lists]),
    ]
    examples = [each for each in examples * passes if max(each[1]) > 0 or rng.random() < _SOUND_KEPT]
    fit_tagger(examples, len(VERDICTS), recipe, out, _SAVE_EVERY, start)


def _encoder(recipe: Recipe) -> Encode:
    tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.base, revision=recipe.revision)
    return partial(tokenizer.encode, add_special_tokens=False, split_special_tokens=True)


def _edits(labelled: Sequence[Labelled]) -> list[tuple[str, Verdicts]]:
    return [(text, [(edit.spans, edit.verdict) for edit in edits]) for text, edits in labelled]


def _example(marked: Marked, verdicts: Mapping[int, str]) -> Example:
    labels = [IGNORED] * len(marked.ids)
    for index in marked.markers.keys() & verdicts.keys():
        for position in marked.markers[index]:
            labels[position] = VERDICTS.index(verdicts[index])
    return marked.ids, labels


def _apart(sentences: Iterable[tuple[str, Verdicts]], encode: Encode, rng: random.Random) -> Iterator[Example]:
    for text, listed in sentences:
        groups, verdicts = zip(*rng.sample(listed, len(listed)), strict=True)
        yield from (_example(marked, dict(enumerate(verdicts))) for marked in mark(text, groups, encode))


def _together(row: Row, encode: Encode) -> Example:
    marked, groups = mark_rewrite(row["source"], row["rewrite"], encode)
    blamed = blamed_changes(row, groups)
    known = blamed or row["verdict"] == "ok"
    verdicts = {at: row["verdict"] if at in blamed else "ok" for at in range(len(groups)) if known}
    ids, labels = _example(marked, verdicts)
    labels[0] = labels[-1] = VERDICTS.index(row["verdict"])
    return ids, labels


def blamed_changes(row: Row, groups: Sequence[Sequence[Change]]) -> set[int]:
    """The groups nearest to the words that the label quotes: those at fault in the rewrite, and those lost."""
    if len(groups) == 1:
        return {0}
    blamed = set()
    for side, field in (("rewrite", "where"), ("source", "lost")):
        quoted = row.get(field, "").translate(STRAIGHT_QUOTES)
        if len(quoted) > 1 and (start := row[side].translate(STRAIGHT_QUOTES).find(quoted)) >= 0:
            spans = [[(c.start, c.end) if side == "source" else (c.new_start, c.new_end) for c in g] for g in groups]
            gaps = [min(max(1, first - start - len(quoted), start - last) for first, last in some) for some in spans]
            blamed |= {at for at, gap in enumerate(gaps) if gap == min(gaps)}
    return blamed
