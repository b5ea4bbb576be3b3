"""BART with our adapter, served through CTranslate2."""

import atexit
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import cast

from plainly.core.settings import settings
from plainly.edits import Proposer
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.rewriter.controls import MAX_INPUT_TOKENS, Control, controlled
from plainly.runtime.cache import loaded_once
from plainly.runtime.engine import Engine
from plainly.runtime.library import ctranslate2
from plainly.runtime.sources import Source


@dataclass(frozen=True)
class Prompt:
    text: str
    control: Control
    avoided: tuple[str, ...] = ()
    """Words that the draft must not hold."""
    context: str = ""
    """Text to read first, and not to rewrite."""
    opening: str = ""
    """The draft must start with this."""


@dataclass(frozen=True)
class Draft:
    """An unchecked rewrite, and the probability of each token by the offset where it ends."""

    text: str
    tokens: tuple[tuple[int, float], ...] = ()
    proposer: Proposer = "bart"

    def confidence(self, start: int, end: int) -> float:
        """The probability of the least likely token in this span, or of the one after an empty span."""
        lowest = 1.0
        for token_end, probability in self.tokens:
            if token_end > start:
                lowest = min(lowest, probability)
                if token_end >= end:
                    break
        return lowest


class Generator(Engine):
    # Each step of decoding reads all the weights, which costs as much as 8 sentences do. So small batches waste time.
    FEWEST_BATCH_TOKENS = 2560
    BATCH_OVERHEAD = 8

    def __init__(self, source: Source) -> None:
        super().__init__(source, ctranslate2.Translator)
        # Its threads must let go of their Python callbacks while the interpreter still runs, or the process aborts.
        atexit.register(delattr, self, "model")

    def generate(self, prompts: Sequence[Prompt]) -> list[Draft | None]:
        """A draft for each prompt; None where the input is too long or the output did not end. Nothing is cut."""
        inputs = [controlled(self._tokens(each.text), each.control, self._tokens(each.context)) for each in prompts]
        openings = [self._tokens(each.opening) for each in prompts]
        alike: dict[tuple[tuple[str, ...], bool], list[int]] = {}
        for index, tokens in enumerate(inputs):
            if len(tokens) <= MAX_INPUT_TOKENS:
                alike.setdefault((prompts[index].avoided, bool(openings[index])), []).append(index)
        drafts: dict[int, Draft | None] = {}
        for (avoided, _), some in alike.items():
            barred = list(filter(None, map(self._tokens, avoided)))
            asked = [inputs[index] for index in some], [openings[index] for index in some]
            written = self.batch_size.run(partial(self._translate, *asked, barred))
            drafts |= zip(some, written, strict=True)
        return [drafts.get(index) for index in range(len(prompts))]

    def _tokens(self, text: str) -> list[str]:
        spaced = text and " " + text.translate(STRAIGHT_QUOTES)
        return self.tokenizer.encode(spaced, add_special_tokens=False).tokens

    def _translate(
        self, inputs: list[list[str]], openings: list[list[str]], barred: list[list[str]], batch_tokens: int
    ) -> list[Draft | None]:
        probabilities: list[list[float]] = [[] for _ in inputs]
        # Under a vocabulary map, CTranslate2 bars or forces a token by the place that it had in an earlier batch.
        mapped = not barred and not any(openings)

        def translate(batch: list[int]) -> dict[int, list[str]]:
            sources = [inputs[index] for index in batch]
            results = self.model.translate_batch(
                sources,
                [openings[index] for index in batch],
                beam_size=1,
                max_input_length=0,
                max_decoding_length=len(inputs[batch[0]]) * 3 // 2 + 8,
                use_vmap=mapped,
                suppress_sequences=None if mapped else barred + self._outside_the_map(sources),
                return_scores=True,
                return_end_token=True,
                # Only this callback gives each token's probability. Its token ids are wrong under a vocabulary map.
                callback=lambda step: probabilities[batch[step.batch_id]].append(math.exp(step.log_prob)),
            )
            return {index: result.hypotheses[0] for index, result in zip(batch, results, strict=True)}

        written = self.in_batches(translate, inputs, batch_tokens)
        return [self._draft(*each) for each in zip(written, probabilities, strict=True)]

    def _outside_the_map(self, sources: list[list[str]]) -> list[list[str]]:
        return [[token] for token in self._untaught.difference(*sources)]

    @cached_property
    def _untaught(self) -> set[str]:
        engine = self.folder / "engine"
        taught = (engine / "vmap.txt").read_text("utf-8").partition("\n")[0].split()
        return set(json.loads((engine / "shared_vocabulary.json").read_text("utf-8"))).difference(taught)

    def _draft(self, tokens: list[str], probabilities: list[float]) -> Draft | None:
        if tokens[-1:] != ["</s>"]:
            return None
        ids = [cast(int, self.tokenizer.token_to_id(token)) for token in tokens]
        text = self.tokenizer.decode(ids)
        indent = len(text) - len(text.lstrip())
        ends = (len(self.tokenizer.decode(ids[: count + 1])) - indent for count in range(len(ids)))
        return Draft(text.strip(), tuple(zip(ends, probabilities, strict=True)))


@loaded_once
def generator() -> Generator:
    return Generator(Source.adapted(settings().adapter, "generation"))


@cache
def large_source() -> Source:
    return Source.adapted(settings().large_adapter, "generation")


@loaded_once
def large_generator() -> Generator:
    return Generator(large_source())
