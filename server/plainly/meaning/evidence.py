"""For each word that changed, the evidence on whether the other text still accounts for it."""

from dataclasses import dataclass
from math import log, log1p

import numpy as np

from plainly.meaning.comparison import Comparison, Side
from plainly.meaning.entailment import Claim, Inference
from plainly.meaning.lexicon import Lexicon, same_family
from plainly.meaning.terms import Term

INFERENCE_SCORES = 4
"""How many scores `with_inference` puts between the features and the vector."""
_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_RELATIONS = ("conj", "amod", "compound", "pobj", "dobj", "nsubj", "ROOT", "advmod")


@dataclass(frozen=True)
class Suspect:
    """A content word that only one of the two texts has."""

    term: Term
    in_source: bool
    rivals: list[Term]
    """The new words that stand in its place in the other text."""
    features: list[float]


def _own_words(side: Side, other: Side) -> list[Term]:
    return [term for term in side.changed if term.sort == "word" and term.key not in other.keys]


def _directions(terms: list[Term], width: int) -> np.ndarray:
    vectors = np.array([term.token.vector for term in terms], "float32").reshape(len(terms), width)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _suspects(both: Comparison, words: Lexicon, in_source: bool) -> list[Suspect]:
    side, other = (both.source, both.rewrite) if in_source else (both.rewrite, both.source)
    own, theirs = _own_words(side, other), _own_words(other, side)
    partners = [term for term in other.changed if term.key[0].isalpha()]
    width = side.doc.vocab.vectors_length
    likeness = _directions(own, width) @ _directions(partners, width).T
    found = []
    for term, alike in zip(own, likeness.tolist(), strict=True):
        close = [at for at, one in enumerate(partners) if one.gap == term.gap]
        content = [at for at, one in enumerate(partners) if one.sort == "word"]
        swaps = [words.swaps(term, one) for one in partners]
        related = [same_family(term, one) or one.says in term.allows or term.says in one.allows for one in partners]
        rivals = [one for one in theirs if one.gap == term.gap]
        company = [one for one in own if one.gap == term.gap and one is not term]
        here, there = both.gaps[term.gap] if in_source else both.gaps[term.gap][::-1]
        seen, alone, unanswered = (words.in_sources if in_source else words.in_rewrites).get(term.key, (0, 0, 0))
        features = [
            in_source,
            both.is_split,
            log1p(max((swaps[at] for at in close), default=0)),
            log1p(max((swaps[at] for at in content), default=0)),
            log1p(max(swaps, default=0)),
            any(related),
            any(same_family(term, one) for one in other.terms),
            max((alike[at] for at in close), default=0),
            max((alike[at] for at in content), default=0),
            log1p(seen),
            log((alone + 0.3) / (seen + 1)),
            log((unanswered + 0.05) / (seen + 1)),
            log1p(min(term.token.rank, 20_000)) if term.token.has_vector else 10,
            len(term.text) / 10,
            bool(term.allows),
            log1p(len(rivals)),
            log1p(len(company)),
            log1p(len(close)),
            log1p(len(here)),
            log1p(len(there)),
            log1p(len(own)),
            log1p(len(theirs)),
            # A rival that already stands for a neighbour is no evidence for this word.
            sum(not any(words.swaps(one, mate) for mate in company) for one in rivals) > 0,
            any(words.swaps(mate, one) for mate in company for one in partners),
            any(one.says in ("and", "or") and one.twin is None for one in here),
            any(one.key == "." for one in here + there),
            *(term.token.pos_ == name for name in _CLASSES),
            *(term.token.dep_ == name for name in _RELATIONS),
        ]
        found.append(Suspect(term, in_source, rivals, [float(value) for value in features]))
    return found


def suspects(both: Comparison, words: Lexicon) -> list[Suspect]:
    """Those of the source first."""
    return _suspects(both, words, True) + _suspects(both, words, False)


def claims(both: Comparison, found: list[Suspect]) -> list[Claim]:
    """That the source follows from the rewrite, and the rewrite from the source."""
    source, rewrite = both.source.text, both.rewrite.text
    old, new = (tuple(one.term.token.idx for one in found if one.in_source == flag) for flag in (True, False))
    return [Claim(rewrite, source, old), Claim(source, rewrite, new)]


def log_odds(chance: float) -> float:
    return log((chance + 1e-3) / (1.001 - chance))


def with_inference(found: list[Suspect], backward: Inference, forward: Inference) -> np.ndarray:
    """Each suspect's features, then what the entailment model made of both texts, then of the word itself."""

    def odds(*answers: Inference) -> list[float]:
        return [log_odds(p) for answer in answers for p in (answer.follows, answer.contradicts)]

    rows = [one.features + (odds(backward, forward) if one.in_source else odds(forward, backward)) for one in found]
    return np.hstack([np.array(rows, "float32"), np.vstack([backward.states, forward.states])])
