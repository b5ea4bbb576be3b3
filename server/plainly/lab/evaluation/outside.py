"""What Plainly admits from an outside model that writes as a content designer does.

No such model is run. A server on loopback answers each sentence with its model-written rewrite from free-pairs.
"""

import json
import os
import re
import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any
from unittest.mock import patch

from plainly.api import simplify_blocks
from plainly.core.blocks import Block
from plainly.core.settings import settings
from plainly.lab.evaluation.meaning import MeaningPair
from plainly.lab.evaluation.records import read_records

PROFILE = "l2-a2"
_PARTICULARS = re.compile(r"“[^”]*”|\d+")


def figures(data: Path, split: str) -> dict[str, Any]:
    pairs = read_records(data / "free-pairs" / f"{split}.jsonl", MeaningPair)
    return {side: _admitted({pair.source: getattr(pair, side) for pair in pairs}) for side in ("faithful", "broken")}


def _admitted(drafts: Mapping[str, str]) -> dict[str, Any]:
    with _replaying(drafts) as asked:
        results = [simplify_blocks([Block.of(source)], PROFILE, effort="quick")[0] for source in drafts]
    admitted = sum(any(edit.proposer == "outside" for edit in result.edits) for result in results)
    reasons = (edit.reason for result in results for edit in result.refused if edit.proposer == "outside")
    return {
        "drafts": len(drafts),
        "asked for": len(asked & drafts.keys()),
        "admitted": admitted,
        "refused": dict(Counter(_PARTICULARS.sub("…", reason) for reason in reasons).most_common()),
    }


@contextmanager
def _replaying(drafts: Mapping[str, str]) -> Iterator[set[str]]:
    """Makes the drafts this process's outside model, and gives the sentences that it is asked about."""
    asked = set()

    class Replay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked.add(sentence := json.loads(request["messages"][-1]["content"])["sentence"])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": drafts.get(sentence, "")}}]}).encode())

        def log_message(self, *_: Any) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Replay) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        chosen = {"URL": f"http://127.0.0.1:{server.server_port}", "MODEL": "replay", "SECONDS": "60"}
        try:
            with patch.dict(os.environ, {f"PLAINLY_OUTSIDE_{name}": value for name, value in chosen.items()}):
                settings.cache_clear()
                yield asked
        finally:
            settings.cache_clear()
            server.shutdown()
