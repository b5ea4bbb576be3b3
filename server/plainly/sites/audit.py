"""How hard a site's pages are to read, as they were written."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from plainly.core.profiles import Profile
from plainly.core.reading import Reading
from plainly.english.readability import WORD, figures
from plainly.formats.markup import HtmlDocument
from plainly.formats.tags import Start, Text, decoded, events
from plainly.parsing import parse_all, sentence_spans
from plainly.sites import spreadsheet
from plainly.sites.text import one_line

LONG_SENTENCE_WORDS = 25
FEWEST_WORDS = 30
"""A grade says little about a shorter page."""
_WORDS_KEPT = 20
_BANDS = {"Up to 6": 6, "Over 6, up to 9": 9, "Over 9, up to 12": 12, "Over 12, up to 15": 15, "Over 15": float("inf")}


@dataclass(frozen=True)
class PageAudit:
    name: str
    title: str
    words: int
    grade: float | None
    """Flesch-Kincaid; None for a page of fewer than FEWEST_WORDS words."""
    words_per_sentence: float
    long_sentences: int
    hard_word_percent: float
    hard_words: dict[str, int]
    """The commonest, and how often each occurs."""
    longest_sentence: str


def measure(name: str, document: HtmlDocument, profile: Profile) -> PageAudit:
    """Headings, labels and other languages are left out: they would make a page look easier than its prose is."""
    from plainly.english.screening import sentence_skip_reason, skip_reason
    from plainly.words import hard_words

    blocks = (each for each in document.blocks if each.kind != "heading" and skip_reason(each) in (None, "too_long"))
    paragraphs = [Reading(block.text).text for block in blocks]
    sentences = [text[start:end] for text in paragraphs for start, end in sentence_spans(text)]
    docs = parse_all(sentence for sentence in sentences if not sentence_skip_reason(sentence))
    hard = Counter(one_line(word.text).lower() for doc in docs for word in hard_words(doc, profile))
    found = figures(paragraphs)
    return PageAudit(
        name=name,
        title=_title(document),
        words=found.words,
        grade=found.grade if found.words >= FEWEST_WORDS else None,
        words_per_sentence=found.words_per_sentence,
        long_sentences=sum(_length(sentence) > LONG_SENTENCE_WORDS for sentence in sentences),
        hard_word_percent=round(100 * hard.total() / (found.words or 1), 1),
        hard_words=dict(hard.most_common(_WORDS_KEPT)),
        longest_sentence=one_line(max(sentences, key=_length, default="")[:1000]),
    )


def _length(sentence: str) -> int:
    return len(WORD.findall(sentence))


def _title(document: HtmlDocument) -> str:
    """A heading comes from the blocks, which hold nothing that the site has marked as not to be read."""
    html = document.source
    for element, text in pairwise(events(html)):
        if isinstance(element, Start) and element.name == "title" and isinstance(text, Text):
            return one_line(decoded(html[text.start : text.end])[:1000])[:200]
    return next((one_line(block.text[:1000])[:200] for block in document.blocks if block.kind == "heading"), "")


class Audit:
    """Pages, the hardest first, and the figures that the charts show."""

    def __init__(self, pages: Iterable[PageAudit]) -> None:
        self.pages = sorted(pages, key=lambda page: (page.grade is None, -(page.grade or 0), page.name))
        self._graded = [(page, page.grade) for page in self.pages if page.grade is not None]

    def above(self, limit: float) -> list[PageAudit]:
        return [page for page, grade in self._graded if grade > limit]

    def hardest(self, most: int = 8) -> list[tuple[str, float]]:
        return [(page.title or page.name, grade) for page, grade in self._graded[:most]]

    def bands(self) -> list[tuple[str, int]]:
        found = Counter(next(band for band, top in _BANDS.items() if grade <= top) for _, grade in self._graded)
        return [(band, found[band]) for band in _BANDS] if found else []

    def hard_words(self, most: int = 8) -> list[tuple[str, int]]:
        found = Counter[str]()
        for page in self.pages:
            found.update(page.hard_words)
        return found.most_common(most)

    def csv(self) -> bytes:
        rows = (vars(page) | {"hard_words": ", ".join(page.hard_words)} for page in self.pages)
        return spreadsheet.write(list(PageAudit.__dataclass_fields__), (list(row.values()) for row in rows))
