"""Sets that come lower-cased and tokenised: systems read them as prose, and are scored in the set's own form."""

import re

_SPACE_TO_CLOSE = re.compile(r" (?=(?:[,.;:?!)%]|'s|n't)(?: |$))|(?<=\() ")
_SENTENCE_START = re.compile(r"(?:^|(?<= [.?!] ))[a-z]")
# Paragraphs were joined with no space, as in "the year.in 2017". Initials and web addresses look much the same.
_JOINED = re.compile(r"(?:(?<=[a-z0-9]{3})|(?<= ))\.(?!(?:com|org|net|gov|edu|co|uk)\b)(?=[a-z]+ )")
_ENDING = re.compile(r"(?<=.)(?:'s|n't|[,.;:?!)%])$")


def _parted(source: str) -> str:
    return " ".join(_JOINED.sub(" . ", source).split())


def as_prose(source: str) -> str:
    """Without capitals and closed-up stops, a whole document would read as one sentence."""
    capitalised = _SENTENCE_START.sub(lambda letter: letter[0].upper(), _parted(source))
    return _SPACE_TO_CLOSE.sub("", capitalised)


def as_tokens(output: str, source: str) -> str:
    """Undo `as_prose`. A token of the source, such as "u.s.", stays whole."""
    if output == as_prose(source):
        return source
    known, tokens = set(_parted(source).split()), []
    for chunk in output.lower().split():
        endings: list[str] = []
        while chunk not in known:
            if chunk.startswith("(") and len(chunk) > 1:
                tokens.append("(")
                chunk = chunk[1:]
            elif ending := _ENDING.search(chunk):
                endings.append(ending[0])
                chunk = chunk[: ending.start()]
            else:
                break
        tokens += [chunk, *reversed(endings)]
    text = " ".join(tokens)
    for stop in _JOINED.finditer(source):
        before = source[source.rfind(" ", 0, stop.start() - 1) + 1 : stop.start()]
        after = source[stop.end() : source.index(" ", stop.end())]
        text = text.replace(f"{before.rstrip()} . {after} ", f"{before}.{after} ", 1)
    return text
