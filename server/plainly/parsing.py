"""The spaCy parse that every stage reads."""

import asyncio
import re
import shutil
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import ThreadpoolController

from plainly.core.errors import SetupError
from plainly.runtime.cache import cached_folder, loaded_once
from plainly.runtime.library import spacy

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc as Doc
    from spacy.tokens import Span as Span
    from spacy.tokens import Token as Token
else:
    Doc, Span, Token = spacy.tokens.Doc, spacy.tokens.Span, spacy.tokens.Token

PIPELINE = "en_core_web_md"
VERSION = "3.8.0"

_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs?|viz|approx|incl|mr|mrs|ms|dr|prof|st|u\.s|u\.s\.c|pub\. l)|(?-i:\b[A-Z]))\.$",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:nos?|ss?|secs?|arts?|paras?|regs?|sch|pp?|ch|fig|vol|tel|ext|ref|pub|rev|proc|rul|"
    r"jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$",
    re.IGNORECASE,
)
# After "Part B." or "the U.S.", these words start a sentence; a surname or "Army" does not.
_OPENER = re.compile(r"(?:The|This|These|That|You|Your|If|It|We|They|There|For|In|When|However|But|An?|To)\b")
_FOOTNOTED = r"(?<=[a-z]{4})(?<!para|sect)\.\d{1,2}(?:,\d{1,2})*"
_POSSIBLE_END = re.compile(rf"(?:{_FOOTNOTED}|[.!?]+[\"'”’)\]]*)(\s+)(?=[\"'“‘(\[]?[A-Z0-9£$€])")

_lock = threading.Lock()
_blas = ThreadpoolController().select(user_api="blas")


def _download(folder: Path) -> None:
    """spaCy's English pipelines are not on PyPI; conda-forge publishes them."""
    import rattler
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        spec = f"spacy-model-{PIPELINE} =={VERSION}"
        found = await rattler.Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
        record = found[0][0]
        await download_and_extract(rattler.Client(), record.url, folder / "prefix", record.sha256)

    try:
        asyncio.run(fetch())
    except Exception as error:
        raise SetupError(f"Could not download {PIPELINE} from conda-forge: {error}") from error
    next((folder / "prefix").rglob(f"{PIPELINE}-{VERSION}/config.cfg")).parent.rename(folder / "pipeline")
    shutil.rmtree(folder / "prefix")


@loaded_once
def nlp() -> "Language":
    from thinc.api import use_ops

    installed = spacy.util.is_package(PIPELINE)
    # spaCy's own BLIS falls back to plain C on processors that it does not know, at half the speed of numpy.
    with use_ops("numpy", use_blis=False):
        return spacy.load(PIPELINE if installed else cached_folder(f"{PIPELINE}-{VERSION}", _download) / "pipeline")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Only end punctuation ends one: the parser alone also cuts at headings,
    brackets and section numbers, and a rewrite of half a sentence misleads."""
    spans, start = [], len(text) - len(text.lstrip())
    for end in _POSSIBLE_END.finditer(text):
        before = text[max(start, end.start(1) - 12) : end.start(1)]
        numbered = text[end.end()].isdigit() and _BEFORE_NUMBER.search(before)
        list_number = end.start() - start < 3 and text[start : end.start()].isdigit()
        abbreviated = _ABBREVIATION.search(before) and not (before[-2].isupper() and _OPENER.match(text, end.end()))
        if not (numbered or list_number or abbreviated):
            spans.append((start, end.start(1)))
            start = end.end()
    return [*spans, (start, len(text.rstrip()))] if text[start:].strip() else spans


def parse_all(texts: Iterable[str]) -> list[Doc]:
    """One Doc a text, with the sentences of `sentence_spans`."""
    language = nlp()
    with _lock, _blas.limit(limits=1):  # idle BLAS threads spin, on cores that the models need
        docs = [language.make_doc(text) for text in texts]
        for doc in docs:
            starts = {start for start, _ in sentence_spans(doc.text)[1:]}
            flags = [[1 if token.i == 0 or token.idx in starts else -1] for token in doc]
            if flags:
                doc.from_array(["SENT_START"], np.array(flags).astype("uint64"))  # type: ignore[arg-type]
        return list(language.pipe(docs, batch_size=64))


def parse(text: str) -> Doc:
    return parse_all([text])[0]
