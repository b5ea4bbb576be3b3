"""The systems that can be scored: each turns a set's sources into outputs."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import BaseModel, NonNegativeInt
from tqdm import tqdm

from plainly.core.errors import InputError
from plainly.core.profiles import Profile, load_profile
from plainly.core.tasks import Effort
from plainly.lab.evaluation.corpora import Corpus
from plainly.lab.evaluation.records import Text, collapsed, is_jsonl, read_lines, read_records
from plainly.lab.evaluation.tokenised import as_prose, as_tokens

UNCHECKED = ("bart-sentence", "bart-light", "bart-plan", "bart-paragraph", "bart-large")
ITEMS_AT_ONCE = 64


class Output(BaseModel):
    """One line of an outputs file."""

    source: Text
    output: str
    edits: NonNegativeInt | None = None
    refused: NonNegativeInt | None = None
    """Edits that were proposed and not admitted."""
    failed: NonNegativeInt | None = None
    """Pieces copied because BART gave no draft."""


@dataclass(frozen=True)
class System:
    name: str
    outputs: Callable[[Corpus], list[Output]]
    from_file: bool = False


Rewriter = Callable[[Sequence[str]], Iterator[Output]]


def _plainly(texts: Sequence[str], *, profile: Profile, key_points: bool, effort: Effort) -> Iterator[Output]:
    from plainly.api import simplify

    # Bullets and line breaks are not words, and references have none.
    profile = profile.model_copy(update={"layout": "none"})
    # Each item is a page of its own, so no item's terms or abbreviations reach another.
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(partial(simplify, profile=profile, key_points=key_points, effort=effort), texts)
        for text, result in zip(texts, results, strict=True):
            refused = sum(len(block.refused) for block in result.blocks)
            # The mark of a left-out sentence is a control for the reader, not part of the text.
            output = result.text.replace("[…]", "") if key_points and "[…]" not in text else result.text
            yield Output(source=text, output=output, edits=len(result.edits), refused=refused)


def _unchecked(texts: Sequence[str], *, way: str, key_points: bool) -> Iterator[Output]:
    from plainly.lab.evaluation.unchecked import rewrite

    for start in range(0, len(texts), ITEMS_AT_ONCE):
        some = texts[start : start + ITEMS_AT_ONCE]
        for text, (output, failed) in zip(some, rewrite(way, some, key_points=key_points), strict=True):
            yield Output(source=text, output=output, failed=failed)


def _running(name: str, rewriter: Rewriter) -> System:
    def outputs(corpus: Corpus) -> list[Output]:
        texts = [as_prose(source) if corpus.tokenised else source for source in corpus.sources]
        made = tqdm(rewriter(texts), f"{name} on {corpus.name}", len(texts), leave=False, disable=None)
        return [
            each.model_copy(
                update={
                    "source": collapsed(source),
                    "output": as_tokens(each.output, source) if corpus.tokenised else collapsed(each.output),
                }
            )
            for each, source in zip(made, corpus.sources, strict=True)
        ]

    return System(name, outputs)


def named_system(name: str, *, profile: str = "plain", key_points: bool = False) -> System:
    thorough = name.endswith(":thorough")
    kind, _, own_profile = name.removesuffix(":thorough").partition(":")
    if kind == "plainly":
        reader = own_profile or profile
        label = kind if reader == "plain" else f"{kind}:{reader}"
        effort: Effort = "thorough" if thorough else "quick"
        served = partial(_plainly, profile=load_profile(reader), key_points=key_points, effort=effort)
        return _running(label + ":thorough" * thorough, served)
    if name == "source":
        return _running(name, lambda texts: (Output(source=text, output=text) for text in texts))
    if name in UNCHECKED:
        return _running(name, partial(_unchecked, way=name, key_points=key_points))
    raise InputError(f"Unknown system {name!r}. Choose from: plainly, plainly:PROFILE, source, {', '.join(UNCHECKED)}.")


def _by_source(path: Path, corpus: Corpus) -> list[Output]:
    found: dict[str, list[Output]] = {}
    for row in read_records(path, Output):
        found.setdefault(row.source, []).append(row.model_copy(update={"output": collapsed(row.output)}))
    sources = [collapsed(source) for source in corpus.sources]
    if missing := sum(source not in found for source in sources):
        raise InputError(
            f"{path} has no output for {missing} of the {len(sources)} sources of {corpus.name}. "
            "If it holds a sample, give the same split, size and seed."
        )
    # A source that the set repeats takes its outputs in turn.
    return [found[source].pop(0) if len(found[source]) > 1 else found[source][0] for source in sources]


def _by_line(path: Path, corpus: Corpus) -> list[Output]:
    lines, total = read_lines(path), len(corpus.everything)
    while len(lines) > total and not lines[-1]:
        lines.pop()
    if len(lines) != total:
        raise InputError(f"{path} has {len(lines)} lines, but {corpus.name} has {total} items. Give one output a line.")
    chosen = range(total) if corpus.sample is None else corpus.sample
    return [Output(source=corpus.everything[index].source, output=lines[index]) for index in chosen]


def file_system(path: Path, corpora: Sequence[Corpus]) -> System:
    """Anyone's outputs. They are read now, so that a bad file stops a long run before it starts."""
    read = _by_source if is_jsonl(path) else _by_line
    outputs = {corpus.name: read(path, corpus) for corpus in corpora}
    return System(path.stem, lambda corpus: outputs[corpus.name], from_file=True)


def chosen_systems(
    names: Sequence[str],
    files: Sequence[Path],
    corpora: Sequence[Corpus],
    *,
    profile: str = "plain",
    key_points: bool = False,
) -> list[System]:
    systems = [named_system(name, profile=profile, key_points=key_points) for name in names]
    systems += [file_system(path, corpora) for path in files]
    seen = set()
    for system in systems:
        if (name := file_name(system.name)) in seen:
            raise InputError(f"Two systems are called {system.name!r}. Name each once, or rename the file.")
        seen.add(name)
    return systems


def file_name(system: str) -> str:
    return f"{system.replace(':', '-')}.jsonl"
