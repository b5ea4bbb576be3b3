"""The texts that a new study starts from."""

from pathlib import Path

from pydantic import BaseModel

from plainly.core.errors import InputError
from plainly.lab.evaluation.corpora import Corpus, Item
from plainly.lab.evaluation.records import Text, is_jsonl, read_lines, read_records


class _Source(BaseModel):
    source: Text


def read_texts(path: Path) -> Corpus:
    """One text a line, or JSONL with a `source` field. Blank lines are passed over."""
    sources = [row.source for row in read_records(path, _Source)] if is_jsonl(path) else read_lines(path)
    if not any(sources):
        raise InputError(f"{path} has no texts. Write one a line.")
    return Corpus(path.stem, "all", [Item(source, {}) for source in sources if source])
