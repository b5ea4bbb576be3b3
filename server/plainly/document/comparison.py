"""The faults that show only when a rewrite is laid beside its source."""

import re
from collections.abc import Collection, Iterator, Sequence

from plainly.document import connectives
from plainly.document.faults import LOOK_BACK, Fault, Unit, introduced, taken_as_known
from plainly.document.traits import form_of, stem
from plainly.english.alignment import counterparts
from plainly.english.names import new_names, vocabulary

_SAME_SENTENCE = 0.5
_WORD = re.compile(r"\w+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def faults_against(
    source: Sequence[Unit], rewrite: Sequence[Unit], known: Collection[str] = (), *, aligned: bool = False
) -> list[Fault]:
    """Located in `rewrite`. It may use the `known` words as names. If `aligned`, the two match unit for unit."""
    origins: Sequence[int | None] = range(len(rewrite)) if aligned else _origins(source, rewrite)
    written = vocabulary(" ".join([*known, *(unit.text for unit in source)]))
    return [
        *_moved(rewrite, origins),
        *_lost_connectives(source, rewrite, origins),
        *_new_names(rewrite, written),
        *_lost_introductions(source, rewrite, origins),
    ]


def _origins(source: Sequence[Unit], rewrite: Sequence[Unit]) -> list[int | None]:
    """For each sentence of the rewrite, the source sentence that holds most of its words."""
    old, new = ([unit.traits.weights.keys() for unit in units] for units in (source, rewrite))
    return [
        at if at is not None and len(words & old[at]) >= _SAME_SENTENCE * len(words) else None
        for words, at in zip(new, counterparts(new, old), strict=True)
    ]


def _moved(rewrite: Sequence[Unit], origins: Sequence[int | None]) -> Iterator[Fault]:
    last = 0
    for index, origin in enumerate(origins):
        if origin is not None and len(rewrite[index].traits.weights) > 2:
            if origin < last:
                message = "In the source, this came before the sentence that it now follows."
                yield Fault("order", index, 0, len(rewrite[index].text), message)
            last = origin


def _lost_connectives(
    source: Sequence[Unit], rewrite: Sequence[Unit], origins: Sequence[int | None]
) -> Iterator[Fault]:
    parts: dict[int, list[int]] = {}
    for index, origin in enumerate(origins):
        if origin is not None:
            parts.setdefault(origin, []).append(index)
    for origin, indexes in parts.items():
        # A piece that matched no source sentence may be the other half of a split.
        nearby = range(max(0, indexes[0] - 1), min(len(rewrite), indexes[-1] + 2))
        text = " ".join(rewrite[at].text for at in nearby if origins[at] in (origin, None))
        for words in connectives.dropped(source[origin].text, text):
            message = f"The source’s “{words}” is gone, and nothing does its work."
            yield Fault("missing_connective", indexes[0], 0, len(rewrite[indexes[0]].text), message)


def _new_names(rewrite: Sequence[Unit], written: set[str]) -> Iterator[Fault]:
    for index, unit in enumerate(rewrite):
        for start, end in new_names(unit.text, written):
            yield Fault("new_entity", index, start, end, f"“{unit.text[start:end]}” is not in the source.")


def _lost_introductions(
    source: Sequence[Unit], rewrite: Sequence[Unit], origins: Sequence[int | None]
) -> Iterator[Fault]:
    """ "A permit ... The permit" has become "A pass ... The permit", or "A permit ... The pass"."""
    for index, (unit, origin) in enumerate(zip(rewrite, origins, strict=True)):
        if origin is None:
            continue
        brought_in = {word for each in source[max(0, origin - LOOK_BACK) : origin] for word in introduced(each)}
        followed = {stem(noun) for noun in taken_as_known(source[origin])} & brought_in
        met = {word for each in rewrite[max(0, index - 3 * LOOK_BACK) : index] for word in each.traits.weights}
        renamed = bool((followed & met) - unit.traits.weights.keys())
        for noun in taken_as_known(unit):
            word = stem(noun)
            stranded = word in followed or (renamed and word not in source[origin].traits.weights)
            if stranded and word not in met and not any(stem(token) == word for token in unit.doc[: noun.i]):
                phrase = unit.doc[noun.left_edge.i : noun.i + 1]
                message = f"“{phrase}” no longer matches anything that came before it."
                pointed = form_of(noun) == "pointed"
                yield Fault(
                    "lost_referent" if pointed else "new_entity", index, phrase.start_char, phrase.end_char, message
                )
