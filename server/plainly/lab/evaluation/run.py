"""Run systems over sets, keep what they wrote, and score it."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from plainly import __version__
from plainly.lab.evaluation.bootstrap import CONFIDENCE
from plainly.lab.evaluation.corpora import Corpus
from plainly.lab.evaluation.scoring import Options, score_corpus
from plainly.lab.evaluation.systems import Output, System, file_name

FORMAT = 1

log = logging.getLogger(__name__)


def _save(path: Path, outputs: Sequence[Output]) -> None:
    path.write_text("".join(each.model_dump_json(exclude_none=True) + "\n" for each in outputs), "utf-8")


def evaluate(
    corpora: Sequence[Corpus], systems: Sequence[System], options: Options, outputs_folder: Path | None = None
) -> dict[str, Any]:
    """The report. Outputs are saved set by set, before they are scored, because they are the slow part."""
    written: dict[str, list[Output]] = {system.name: [] for system in systems}
    sets = []
    for corpus in corpora:
        outputs = {}
        for system in systems:
            log.info("%s: %s, %d items", corpus.name, system.name, len(corpus.items))
            outputs[system.name] = system.outputs(corpus)
            written[system.name] += outputs[system.name]
            if outputs_folder and not system.from_file:
                _save(outputs_folder / file_name(system.name), written[system.name])
        sets.append(score_corpus(corpus, outputs, options))
    return {"format": FORMAT, "plainly": __version__, "confidence": CONFIDENCE, **asdict(options), "sets": sets}
