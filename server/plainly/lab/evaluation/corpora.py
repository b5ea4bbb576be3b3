"""The sets that systems are scored on: public ones in a data folder, or a user's own JSONL file."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from plainly.core.errors import InputError
from plainly.lab.evaluation.records import Text, is_jsonl, read_lines, read_records

Texts = Annotated[
    list[Text], BeforeValidator(lambda value: [value] if isinstance(value, str) else value), Field(min_length=1)
]


@dataclass(frozen=True)
class Item:
    source: str
    references: dict[str, list[str]]
    """By the name of each group of references that is scored apart."""


@dataclass(frozen=True)
class Corpus:
    name: str
    split: str
    """The split's name in the set's own files."""
    everything: Sequence[Item]
    tokenised: bool = False
    """Lower-cased, with spaces round its punctuation."""
    sample: Sequence[int] | None = None

    @property
    def items(self) -> Sequence[Item]:
        return self.everything if self.sample is None else [self.everything[index] for index in self.sample]

    @property
    def sources(self) -> list[str]:
        return [item.source for item in self.items]

    def sampled(self, limit: int | None, seed: int) -> "Corpus":
        """A random sample, in the set's order. With one seed, a larger sample holds every smaller one."""
        if limit is None or limit >= len(self.everything):
            return self
        order = random.Random(seed).sample(range(len(self.everything)), len(self.everything))
        return replace(self, sample=sorted(order[:limit]))


class _Own(BaseModel):
    source: Text
    references: Texts = Field(validation_alias=AliasChoices("references", "reference"))


class _GovPlain(BaseModel):
    source: Text
    light: Texts
    plain: Texts


class _Simpa(BaseModel):
    source: Text
    lexical: Texts
    full: Texts


class _Tsar(BaseModel):
    original: Text
    target_cefr: str
    reference: Text


class _OneStop(BaseModel):
    article: str
    split: str
    advanced: Text
    intermediate: Text
    elementary: Text


def _together_and_apart(source: str, **groups: list[str]) -> Item:
    return Item(source, {"all": [text for group in groups.values() for text in group], **groups})


def _parallel(source: Path, references: Sequence[Path]) -> list[Item]:
    sources, columns = read_lines(source), [read_lines(path) for path in references]
    for path, column in zip(references, columns, strict=True):
        if len(column) != len(sources):
            raise InputError(f"{path} has {len(column)} lines, but {source} has {len(sources)}.")
    return [Item(text, {"all": rest}) for text, *rest in zip(sources, *columns, strict=True)]


def _gov_plain(folder: Path, split: str) -> list[Item]:
    rows = read_records(folder / f"{split}.jsonl", _GovPlain)
    return [_together_and_apart(row.source, light=row.light, plain=row.plain) for row in rows]


def _simpa(folder: Path, split: str) -> list[Item]:
    rows = read_records(folder / f"{split}.jsonl", _Simpa)
    return [_together_and_apart(row.source, lexical=row.lexical, full=row.full) for row in rows]


def _asset(folder: Path, split: str) -> list[Item]:
    return _parallel(folder / f"asset.{split}.orig", [folder / f"asset.{split}.simp.{index}" for index in range(10)])


def _tsar(folder: Path, split: str) -> list[Item]:
    path = folder / f"tsar2025_{split}.jsonl"
    levels: dict[str, dict[str, list[str]]] = {}
    for row in read_records(path, _Tsar):
        levels.setdefault(row.original, {}).setdefault(row.target_cefr.lower(), []).append(row.reference)
    if any(groups.keys() != {"a2", "b1"} for groups in levels.values()):
        raise InputError(f"{path}: every paragraph needs an A2 and a B1 reference.")
    return [_together_and_apart(source, a2=groups["a2"], b1=groups["b1"]) for source, groups in levels.items()]


def _onestop(folder: Path, split: str, *, articles: bool = False) -> list[Item]:
    groups: dict[Any, list[_OneStop]] = {}
    for index, row in enumerate(read_records(folder / "paragraphs.jsonl", _OneStop)):
        if row.split == split:
            groups.setdefault(row.article if articles else index, []).append(row)
    return [
        Item(
            "\n\n".join(row.advanced for row in rows),
            {level: [" ".join(getattr(row, level) for row in rows)] for level in ("elementary", "intermediate")},
        )
        for rows in groups.values()
    ]


def _pair_of_files(source: str, reference: str) -> Callable[[Path, str], list[Item]]:
    return lambda folder, split: _parallel(folder / f"{split}.{source}", [folder / f"{split}.{reference}"])


@dataclass(frozen=True)
class _Public:
    folder: str
    read: Callable[[Path, str], list[Item]]
    dev: str = "dev"
    test: str = "test"
    tokenised: bool = False


PUBLIC = {
    "gov-plain": _Public("gov-plain", _gov_plain),
    "simpa": _Public("simpa", _simpa),
    "asset": _Public("asset", _asset, dev="valid"),
    "tsar2025": _Public("tsar2025", _tsar, dev="trial"),
    "onestopenglish": _Public("onestopenglish", _onestop, dev="train"),
    "onestopenglish-articles": _Public("onestopenglish", lambda *at: _onestop(*at, articles=True), dev="train"),
    "cochrane": _Public("cochrane", _pair_of_files("source", "target"), dev="val"),
    "d-wikipedia": _Public("d-wikipedia", _pair_of_files("src", "tgt"), dev="valid", test="valid", tokenised=True),
}


def _own(path: Path) -> Corpus:
    return Corpus(path.stem, "all", [Item(row.source, {"all": row.references}) for row in read_records(path, _Own)])


def _named(data: Path, name: str, split: str) -> Corpus:
    if is_jsonl(Path(name)):
        return _own(data / name if (data / name).is_file() else Path(name))
    if name not in PUBLIC:
        raise InputError(f"Unknown set {name!r}. Give a .jsonl file, or one of: {', '.join(PUBLIC)}.")
    public = PUBLIC[name]
    own_split = public.dev if split == "dev" else public.test
    items = public.read(data / public.folder, own_split)
    if not items:
        raise InputError(f"{data / public.folder} has no items in its {own_split} split.")
    return Corpus(name, own_split, items, public.tokenised)


def _found(data: Path, split: str) -> list[str]:
    names = [name for name, public in PUBLIC.items() if name == public.folder and (data / name).is_dir()]
    # ASSET is often kept without its validation files.
    return [name for name in names if (name, split) != ("asset", "dev") or (data / "asset/asset.valid.orig").exists()]


def read_corpora(data: Path, names: Sequence[str], split: str) -> list[Corpus]:
    """The sets named; without names, every public set in the folder `data`, or the JSONL file `data`."""
    if data.is_file():
        if names:
            raise InputError(f"{data} is a file, so it is the only set. Give a folder to choose sets.")
        return [_own(data)]
    corpora = [_named(data, name, split) for name in dict.fromkeys(names or _found(data, split))]
    if not corpora:
        raise InputError(f"{data} holds no known set. Give a .jsonl file, or a folder with: {', '.join(PUBLIC)}.")
    if len({corpus.name for corpus in corpora}) < len(corpora):
        raise InputError("Two sets have the same name. Rename one of the files.")
    return corpora
