"""Sentences per second: the whole pipeline, beside the same BART run bare in transformers."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from plainly import api, pipeline
from plainly.core.blocks import Block
from plainly.core.settings import settings
from plainly.core.stages import SECONDS
from plainly.parsing import sentence_spans
from plainly.rewriter.controls import controlled
from plainly.runtime.sources import Source

_BATCH = 16
_BEAM_SAMPLE = 6


@dataclass(frozen=True)
class Pace:
    per_second: float
    times_greedy: float
    times_beam: float
    stage_percent: dict[str, int]


@dataclass(frozen=True)
class Speed:
    sentences: int
    words_per_sentence: float
    greedy_batch_16_per_second: float
    beam_4_per_second: float
    pipeline: dict[str, Pace]
    """By profile."""


def speed(paragraphs: Sequence[str], sentences: int, profiles: Sequence[str]) -> Speed:
    """All get the same seeded sample of paragraphs; beam search gets only its first sentences."""
    blocks, texts = [], list[str]()
    for paragraph in random.Random(0).sample(paragraphs, len(paragraphs)):
        if len(texts) < sentences:
            blocks.append(Block.of(paragraph))
            texts += [paragraph[start:end] for start, end in sentence_spans(paragraph)]
    # A process for each profile, so that none gains from the words that another has looked up.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        runs = dict(zip(profiles, fresh.map(partial(_stage_seconds, blocks), profiles), strict=True))
    greedy, beam = _baselines(texts)

    def pace(seconds: float, stages: dict[str, float]) -> Pace:
        ours = len(texts) / seconds
        shares = {stage: round(100 * spent / sum(stages.values())) for stage, spent in stages.items()}
        return Pace(round(ours, 2), round(ours / greedy, 2), round(ours / beam, 2), shares)

    length = sum(len(text.split()) for text in texts) / len(texts)
    paces = {profile: pace(*run) for profile, run in runs.items()}
    return Speed(len(texts), round(length, 1), round(greedy, 2), round(beam, 2), paces)


def _stage_seconds(blocks: Sequence[Block], profile: str) -> tuple[float, dict[str, float]]:
    """In all, and by stage."""
    pipeline.warm_up()
    SECONDS.clear()
    started = time.perf_counter()
    api.simplify_blocks(blocks, profile, effort="quick")
    return time.perf_counter() - started, dict(SECONDS)


def _baselines(texts: list[str]) -> tuple[float, float]:
    """One draft of each sentence and no checks, in float32. The greedy batches are sorted by length."""
    import torch
    import transformers
    from peft import PeftModel

    source = Source.adapted(settings().adapter, "generation")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source.base, revision=source.revision)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(source.base, revision=source.revision)
    model = PeftModel.from_pretrained(model, source.adapter).merge_and_unload()
    model.to("cuda" if torch.cuda.is_available() else "cpu")

    def per_second(sample: list[str], batch: int, beams: int) -> float:
        started = time.perf_counter()
        for start in range(0, len(sample), batch):
            tokens = (
                controlled(tokenizer.tokenize(" " + text), ("light", "rephrase")) for text in sample[start:][:batch]
            )
            inputs = tokenizer.pad(
                {"input_ids": list(map(tokenizer.convert_tokens_to_ids, tokens))}, return_tensors="pt"
            )
            longest = inputs["input_ids"].shape[1] * 3 // 2
            # Trained under a vocabulary map, the model needs one here too.
            barred = sorted(set(range(len(tokenizer))) - taught - set(inputs["input_ids"].flatten().tolist()))
            mask = torch.zeros(model.config.vocab_size, device=model.device).index_fill(
                0, torch.tensor(barred, device=model.device), -1e9
            )
            options = {"num_beams": beams, "no_repeat_ngram_size": 0, "early_stopping": beams > 1}
            model.generate(
                **inputs.to(model.device),
                **options,
                max_new_tokens=longest,
                logits_processor=[lambda _, scores, mask=mask: scores + mask],
            )
        return len(sample) / (time.perf_counter() - started)

    taught = set(tokenizer.convert_tokens_to_ids((settings().adapter / "vocabulary.txt").read_text("utf-8").split()))
    per_second(texts[:1], 1, 1)
    return per_second(sorted(texts, key=len), _BATCH, 1), per_second(texts[:_BEAM_SAMPLE], 1, 4)
