"""Hard words and their substitutes, scored on CWI 2018, CompLex and TSAR 2022."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from plainly.core.errors import InputError
from plainly.core.profiles import LEVELS, load_profile
from plainly.formats.files import read_text
from plainly.parsing import Span, parse_all
from plainly.words import find_words
from plainly.words.difficulty import difficulty
from plainly.words.identify import is_hard
from plainly.words.reader import reader_of

Split = Literal["dev", "test"]


class Target(NamedTuple):
    sentence: str
    start: int
    end: int
    score: float = 0.0


def read_rows(path: Path, delimiter: str = "\t", quoting: Any = csv.QUOTE_NONE) -> list[list[str]]:
    rows = [row for row in csv.reader(read_text(path).split("\n"), delimiter=delimiter, quoting=quoting) if row]
    if not rows:
        raise InputError(f"{path} is empty.")
    return rows


def _located(sentence: str, word: str, score: float = 0.0) -> Target:
    found = re.search(rf"\b{re.escape(word)}\b", sentence) or re.search(re.escape(word), sentence, re.IGNORECASE)
    return Target(sentence, *found.span(), score) if found else Target(word, 0, len(word), score)


def read_complex(data: Path, size: str, split: str) -> list[Target]:
    rows = read_rows(data / "complex" / f"lcp_{size}_{split}.tsv")[1:]
    return [_located(sentence, word, float(score)) for _, _, sentence, word, score in rows]


def read_cwi(data: Path, name: str) -> list[Target]:
    rows = read_rows(data / "cwi2018" / f"{name}.tsv")
    return [Target(row[1], int(row[2]), int(row[3]), float(row[9])) for row in rows]


def cefr_levels(folder: Path) -> dict[str, float]:
    """A word with several parts of speech takes its lowest level."""
    levels: dict[str, float] = {}
    for name in ("cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv"):
        for headword, _, level, *_ in read_rows(folder / name, delimiter=",", quoting=csv.QUOTE_MINIMAL)[1:]:
            for word in headword.lower().split("/"):
                if word.isascii() and word.isalpha():
                    levels[word] = min(levels.get(word, 6), LEVELS.index(level) + 1)
    return levels


def spans_of(targets: Sequence[Target]) -> list[Span]:
    sentences = list(dict.fromkeys(target.sentence for target in targets))
    docs = dict(zip(sentences, parse_all(sentences), strict=True))
    spans = (docs[each.sentence].char_span(each.start, each.end, alignment_mode="expand") for each in targets)
    return [span or docs[each.sentence][:] for span, each in zip(spans, targets, strict=True)]


def figures(data: Path, split: Split = "test") -> dict[str, Any]:
    """All three. The dev figures come from CWI News dev, CompLex's trial set and BenchLS."""
    return {"cwi": cwi(data, split), "complex": complex_(data, split), "substitutes": substitution(data, split)}


def cwi(data: Path, split: Split = "test") -> dict[str, Any]:
    """Macro-F1 of `hard` under the default profile, on CWI 2018 News."""
    from sklearn.metrics import f1_score

    targets, reader = read_cwi(data, f"News_{split.title()}"), reader_of(load_profile())
    predicted = [is_hard(span, reader) for span in spans_of(targets)]
    score = f1_score([target.score > 0 for target in targets], predicted, average="macro")
    return {"items": len(targets), "macro_f1": float(score)}


def complex_(data: Path, split: Split = "test") -> dict[str, Any]:
    """Pearson's r between `difficulty` and CompLex's ratings, for single words and for two-word phrases."""
    found = {}
    for size in ("single", "multi"):
        targets = read_complex(data, size, "trial" if split == "dev" else split)
        matrix = np.corrcoef([difficulty(span) for span in spans_of(targets)], [target.score for target in targets])
        found[size] = {"items": len(targets), "pearson": float(matrix[0, 1])}
    return found


def substitution(data: Path, split: Split = "test", every: int = 1) -> dict[str, Any]:
    """TSAR 2022's measures, for the raw ranking that /v1/words gives with `unchecked`."""
    if split == "test":
        rows = read_rows(data / "tsar2022" / "tsar2022_en_test_gold.tsv")
    else:
        rows = read_rows(data / "benchls" / "BenchLS.txt")
        rows = [[sentence, word, *(each.split(":", 1)[1] for each in gold)] for sentence, word, _, *gold in rows]
    scores = [substitute_scores(_offered(text, word), set(gold) - {word}) for text, word, *gold in rows[::every]]
    return {"items": len(scores)} | {name: float(np.mean([each[name] for each in scores])) for name in scores[0]}


def _offered(text: str, word: str) -> list[str]:
    try:
        return find_words(text, "plain", word, unchecked=True)[0].substitutes
    except InputError:  # a few rows name a word that their sentence lacks
        return []


def substitute_scores(offered: Sequence[str], gold: set[str]) -> dict[str, float]:
    """As in the shared task, average precision is divided by 3 however few substitutes are offered."""
    gold = {each.strip().lower() for each in gold}
    hits = [each.lower() in gold for each in offered[:3]]
    precisions = [sum(hits[: place + 1]) / (place + 1) for place, hit in enumerate(hits) if hit]
    return {"acc_at_1": float(any(hits[:1])), "map_at_3": sum(precisions) / 3, "potential_at_3": float(any(hits))}
