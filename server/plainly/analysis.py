"""How hard a text is to read, and where. The same for the HTTP API and the command line."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from plainly import words
from plainly.core.blocks import Block
from plainly.core.profiles import Profile, ProfileSpec, load_profile
from plainly.core.tasks import Page
from plainly.document import coherence, style
from plainly.document.comparison import faults_against, words_of
from plainly.document.faults import Fault, faults_in
from plainly.document.findings import Analysis, Finding, FindingKind, Richness
from plainly.document.passages import Placed, passages, read_blocks
from plainly.english.readability import WORD, figures
from plainly.english.screening import skip_reason
from plainly.english.tree import children, is_passive
from plainly.parsing import Token

_WINDOW = 50


def analyze(blocks: Sequence[Block], profile: ProfileSpec = "plain") -> Analysis:
    return _analysis(blocks, read_blocks(blocks), load_profile(profile))


def compare(
    source: Sequence[Block], rewrite: Sequence[Block], profile: ProfileSpec = "plain"
) -> tuple[Analysis, Analysis]:
    """Before and after. The second also finds what the rewrite has lost, moved or brought in."""
    reader, old, new = load_profile(profile), read_blocks(source), read_blocks(rewrite)
    stretches = [(old, new)]
    if len(source) == len(rewrite):
        sources = {block: list(some) for block, some in groupby(old, lambda each: each.block)}
        stretches = [(sources.get(block, []), list(some)) for block, some in groupby(new, lambda each: each.block)]
    known = {word for block in source for word in words_of(block.text)}
    lost = [
        _located(fault, after)
        for before, after in stretches
        for fault in faults_against([each.unit for each in before], [each.unit for each in after], known)
    ]
    return _analysis(source, old, reader), _analysis(rewrite, new, reader, lost)


def report(source: Sequence[Block], rewrite: Sequence[Block] | None, profile: Profile) -> dict[str, Any]:
    """The reply of POST /v1/analyze."""
    if rewrite is None:
        return asdict(analyze(source, profile))
    before, after = map(asdict, compare(source, rewrite, profile))
    return before | {"before": {key: value for key, value in before.items() if key != "findings"}, "after": after}


def barriers(sentences: Sequence[Placed], reader: Profile) -> list[Finding]:
    """The findings that need no more than their own sentence: length, passives, hard words and style."""
    page, found = Page(), list[Finding]()
    for sentence in sentences:
        words.learn_abbreviations(sentence.unit.text, page)
        found += _barriers(sentence, reader, page)
    return found


def prose_of(blocks: Sequence[Block]) -> list[str]:
    """Menus, figures and other languages have no reading grade, but a text that is only "Apply now" still gets one."""
    english = [(block.text, reason) for block in blocks if (reason := skip_reason(block)) != "not_english"]
    return [text for text, reason in english if reason != "not_prose"] or [text for text, _ in english]


def _analysis(
    blocks: Sequence[Block], sentences: list[Placed], reader: Profile, more: Sequence[Finding] = ()
) -> Analysis:
    read, prose = list(passages(sentences)), prose_of(blocks)
    units = [[each.unit for each in passage] for passage in read]
    found = list(more)
    for index, passage in enumerate(read):
        opens_text = index == 0 and passage[0].block == 0
        found += [_located(fault, passage) for fault in faults_in(units[index], opens_text=opens_text)]
    found += barriers(sentences, reader)
    distinct = {(each.block, each.start, -each.end, each.kind): each for each in found}
    findings = [distinct[key] for key in sorted(distinct)]
    kinds, score = [each.kind for each in findings], coherence.overall(units)
    return Analysis(
        coherence=score,
        coherence_label=coherence.label(score) if any(len(passage) > 1 for passage in read) else None,
        readability=figures(prose),
        long_sentences=kinds.count("long_sentence"),
        passives=kinds.count("passive"),
        hard_words=kinds.count("hard_word"),
        lexical_richness=_richness(prose),
        findings=findings,
    )


def _finding(sentence: Placed, start: int, end: int, kind: FindingKind, message: str) -> Finding:
    start, end = sentence.span(start, end)
    return Finding(sentence.block, start, end, kind, sentence.reading.raw[start:end], message)


def _located(fault: Fault, passage: Sequence[Placed]) -> Finding:
    return _finding(passage[fault.sentence], fault.start, fault.end, fault.kind, fault.message)


def _barriers(sentence: Placed, reader: Profile, page: Page) -> Iterator[Finding]:
    doc, text = sentence.unit.doc, sentence.unit.text
    length, limit = len(WORD.findall(text)), reader.long_over
    if length > limit:
        yield _finding(sentence, 0, len(text), "long_sentence", f"{length} words; aim for {limit} or fewer.")
    for verb in filter(_is_passive_verb, doc):
        start = min(children(verb, "auxpass")[0].idx, verb.idx)
        advice = "Start with who does it." if children(verb, "agent") else "It does not say who does it."
        yield _finding(sentence, start, verb.idx + len(verb), "passive", f"Passive. {advice}")
    faults = {(start, end): message for start, end, message in style.faults(doc)}
    for word in words.hard_words(doc, reader, page):
        # What to write instead is worth more to a writer than the word's definition.
        message = faults.pop((word.start, word.end), word.definition) or "Hard for this reader."
        yield _finding(sentence, word.start, word.end, "hard_word", message)
    for (start, end), message in faults.items():
        yield _finding(sentence, start, end, "style", message)


def _is_passive_verb(token: Token) -> bool:
    return token.tag_ == "VBN" and is_passive(token)


def _richness(texts: Sequence[str]) -> Richness:
    found = [word for text in texts for word in WORD.findall(text.lower()) if word[0].isalpha()]
    if not found:
        return Richness(0, 0, None, None, None)
    from lexicalrichness import LexicalRichness  # it brings pandas and matplotlib

    measured = LexicalRichness(found, preprocessor=None, tokenizer=None)
    enough = len(found) >= _WINDOW
    return Richness(
        words=len(found),
        distinct_words=measured.terms,
        ttr=round(measured.ttr, 3),
        mattr=round(measured.mattr(_WINDOW), 3) if enough else None,
        mtld=round(measured.mtld(), 1) if enough else None,
    )
