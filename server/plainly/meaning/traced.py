"""Text that remembers where each of its characters came from, so that a reason can point into what was sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from plainly.core.reading import Reading


@dataclass(frozen=True)
class Traced:
    text: str
    origins: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "Traced":
        return cls(text, range(len(text)))

    @classmethod
    def joined(cls, parts: Sequence["Traced"]) -> "Traced":
        origins = [origin for part in parts for origin in (*part.origins, part.origins[-1])]
        return cls(" ".join(part.text for part in parts), origins[:-1])

    def part(self, start: int, end: int) -> "Traced":
        return Traced(self.text[start:end], self.origins[start:end])

    def edited(self, changes: Iterable[tuple[int, int, str]]) -> "Traced":
        """New text takes the origin of the first character that it replaces."""
        text, origins, done = [], list[int](), 0
        for start, end, new in sorted(changes):
            text += [self.text[done:start], new]
            origins += [*self.origins[done:start], *[self.origins[min(start, len(self.text) - 1)]] * len(new)]
            done = end
        return Traced("".join(text) + self.text[done:], [*origins, *self.origins[done:]])

    def as_read(self) -> "Traced":
        """With white space collapsed."""
        reading = Reading(self.text)
        return Traced(reading.text, [self.origins[reading.raw_span(at, at)[0]] for at in range(len(reading.text))])

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start], self.origins[end - 1] + 1
