"""How much a sentence costs one reader, to choose between its versions."""

from plainly.core.profiles import Profile
from plainly.parsing import Doc
from plainly.words.matching import words_of
from plainly.words.reader import reader_of

_PER_WORD, _PER_WORD_OVER, _PASSIVE = 0.02, 0.08, 0.5


def burden(doc: Doc, profile: Profile) -> float:
    """About 1 for each hard word, and for each dozen words by which a sentence is too long."""
    reader = reader_of(profile)
    lengths = [len(sentence.text.split()) for sentence in doc.sents]
    shape = sum(_PER_WORD * length + _PER_WORD_OVER * max(0, length - profile.split_over) for length in lengths)
    passives = sum(word.dep_ == "auxpass" for word in doc) if "passive" in reader.barriers else 0
    # A term that is said again in a new sentence is no harder the second time.
    return shape + _PASSIVE * passives + sum(map(reader.burden, set(words_of(doc.text))))
