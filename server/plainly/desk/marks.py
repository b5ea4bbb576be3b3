"""What a writer should look at in a draft."""

from collections.abc import Iterator

from plainly import analysis
from plainly.core.blocks import Block
from plainly.core.profiles import Profile
from plainly.core.tasks import Editorial
from plainly.desk.drafts import Draft
from plainly.desk.results import Mark
from plainly.document.passages import read_blocks
from plainly.english.sentences import as_sentence
from plainly.words.matching import overlaps

_ABOUT_WORDS = ("hard_word", "style")


def marks_in(draft: Draft, reader: Profile, rules: Editorial) -> list[Mark]:
    """A site's glossary comes first: Plainly says nothing of its own about a term that is protected or replaced."""
    ruled = list(_glossary_terms(draft, rules))
    settled = [(mark.start, mark.end) for mark in ruled]
    found = [mark for mark in ruled if mark.message]
    for finding in analysis.barriers(read_blocks(draft.blocks), reader):
        span = draft.span_of(finding.block, finding.start, finding.end)
        quoted = draft.blocks[finding.block].kind == "quotation"
        if not (quoted or (finding.kind in _ABOUT_WORDS and overlaps(*span, settled))):
            found.append(Mark(*span, finding.kind, " ".join(finding.text.split()), finding.message))
    return sorted(found)


def _glossary_terms(draft: Draft, rules: Editorial) -> Iterator[Mark]:
    """A protected term has no message."""
    everything, taken = as_sentence(Block.of(draft.source)), list[tuple[int, int]]()
    replaced = sorted(rules.replacements.items(), key=lambda pair: -len(pair[0]))
    for term, new in [*((term, "") for term in rules.protected), *replaced]:
        for match in everything.find(term, plural=not new):
            if not overlaps(*(span := everything.span_in_block(*match.span())), taken):
                taken.append(span)
                yield Mark(*span, "style", match[0], new and f"Your glossary says “{new}”.")
