"""What the key-facts classifier sees of a statement: cues, words, neighbours and a word vector. Nothing is parsed."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from plainly.letters.statements import Statement
from plainly.parsing import nlp

_MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"  # noqa: E501
_COUNT = (
    r"(?:\d+|a|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fourteen|fifteen|twenty\S*|thirty|sixty|ninety)"
)
_SHAPES = {
    "MONEY": r"[£$€]\s?\d[\d,]*(?:\.\d+)?|\b\d[\d,.]* (?:pounds|dollars|euros?)\b",
    "DATE": rf"\b\d\d?(?:st|nd|rd|th)? {_MONTH}\b(?: \d{{4}})?|\b{_MONTH}\.? \d\d?(?:st|nd|rd|th)?\b(?:, \d{{4}})?"
    r"|\b\d\d?/\d\d?/\d{2,4}\b|\b\d{4}-\d\d-\d\d\b",
    "PERIOD": rf"\b{_COUNT}(?: \(\d+\))?[ -](?:(?:working|business|calendar|clear|school) )?(?:hour|day|week|month|year)s?\b",  # noqa: E501
    "YEAR": r"\b(?:19|20)\d\d\b",
    "NUMBER": r"\d[\d,.]*",
}
_SHAPE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _SHAPES.items()))
_CUES = {
    "money": r"MONEY",
    "time": r"DATE|PERIOD",
    "limit": r"(?:by|before|within|until|than|of|have|on or before)(?: \w+){0,3} (?:DATE|PERIOD)|deadline|due date",
    "starts": r"(?:from|effective|starting|commencing|ends? on|expires? on|due on|effect on|stops? on) (?:\w+ )?DATE",
    "urgent": r"immediately|at once|straight away|right away|as soon as|without delay|promptly|now|today",
    "booked": r"appointment|interview|hearing|attend|scheduled|booked|summoned",
    "owed": r"owe\w*|due|payable|outstanding|arrears|overpa\w+|balance|debt|repay\w*|unpaid|liable|too much|total",
    "granted": r"entitled|award\w*|refund\w*|approved|granted|will (?:get|receive|be paid|pay)|eligible|offer\w*",
    "changed": r"new|reduced|increase\w*|go(?:es)? (?:up|down)|rise|will be|revised|assessed|decided|determined",
    "result": r"therefore|as a (?:result|consequence)|this means|accordingly|consequently|for this reason|so",
    "duty": r"must|(?:are|is) (?:\w+ )?(?:required|requested|directed|ordered|obliged|expected|asked|to)"
    r"|needs? to|ha(?:ve|s) to|should|shall|we (?:need|require|ask)",
    "command": r"(?:^|, |please |kindly )(?:pay|send|return|complete|fill|sign|call|phone|telephone|ring|contact|tell"
    r"|submit|provide|bring|attend|book|reply|respond|confirm|apply|upload|notify|enclose|include|attach|make|give"
    r"|register|renew|choose|let us|write|report|arrange|ensure|remove|stop|take|come|do not|get|mail|file|lodge)",
    "polite": r"please|kindly",
    "default": r"(?:if|should|where) (?:\w+ ){1,7}(?:not|no|nothing|neither|never|miss\w*|ignore\w*|late|still"
    r"|remains?)|fail\w*|unless|otherwise|non \w+|in the absence|without|in default|ignoring|late|unpaid|overdue",
    "penalty": r"penalt\w+|fined?|court|prosecut\w+|evict\w*|suspen\w+|cancel\w*|stop\w*|terminat\w+|lose|interest"
    r"|deduct\w*|withh\w+|garnish\w*|collection|enforce\w*|bailiffs?|legal|proceedings|offence|removed?|revok\w+"
    r"|den(?:y|ied)|refus\w+|withdraw\w*|lapse\w*|closed?|clos\w+|lien|forfeit\w*|discharged|recover\w*|possession"
    r"|disconnect\w*|surcharge|impound\w*|seiz\w+|cease\w*",
    "appeal": r"appeal\w*|reconsider\w*|review|dispute|object\w*|challenge|contest|tribunal|ombudsman|complain\w*"
    r"|representations|protest|hearing|look at (?:\w+ ){1,2}again|waiver",
    "disagree": r"disagree|(?:not|never) (?:agree|accept|satisfied|happy)|wrong\w*|incorrect|mistake|error|unhappy"
    r"|dissatisfied|aggrieved|if you (?:think|believe|consider|feel)",
    "right": r"you (?:can|may|could)|right to|entitled to|open to you",
    "if": r"if|unless|should you",
    "future": r"will|may|could|might|shall",
    "you": r"you|your",
    "past": r"was|were|had|wrote|received|told|sent|previous\w*|last (?:year|payment)|prior|currently|at present|ago",
    "happened": r"(?:(?<!be )(?<!is )(?<!are )(?<!been )\w+ed|began|made|sent|wrote|took|was|were)(?: \w+){0,4} "
    r"(?:on|in) (?:DATE|YEAR)|since (?:\w+ )?(?:DATE|YEAR)",
    "aside": r"thank\w*|sorry|apolog\w+|website|free|advice|information|average|usually|normally|generally|million"
    r"|people|leaflet|open|privacy|policy|section|act|regulations?|law|about|around|available|wish",
}
_CUE_PATTERNS = {name: re.compile(rf"(?<!\w)(?:{pattern})(?!\w)") for name, pattern in _CUES.items()}
_WORD = re.compile(r"[^\W⁰¹²³⁴⁵⁶⁷⁸⁹]+|[,:]")
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "'ll": " will"}
_STEM_LETTERS = 6
_LONGEST_READ = 1500


def _words(text: str) -> list[str]:
    text = text[:_LONGEST_READ].lower().replace("’", "'")
    for short, long in _CONTRACTIONS.items():
        text = text.replace(short, long)
    return _WORD.findall(_SHAPE.sub(lambda shape: f" {shape.lastgroup} ", text))


def _cues(words: Sequence[str]) -> list[str]:
    text = " ".join(words).replace(" ,", ",")
    return [name for name, pattern in _CUE_PATTERNS.items() if pattern.search(text)]


def is_order_or_limit(text: str) -> bool:
    return bool({"command", "limit"}.intersection(_cues(_words(text))))


def features(statements: Sequence[Statement]) -> list[dict[str, float]]:
    """Words count for less than cues, so that a small training set leans on what carries over to other topics."""
    words = [_words(statement.text) for statement in statements]
    cues = [_cues(each) for each in words]
    rows = []
    for index, (statement, own, found) in enumerate(zip(statements, words, cues, strict=True)):
        stems = [word[:_STEM_LETTERS] for word in own]
        row = {f"word {stem}": 0.5 for stem in stems}
        row |= {f"words {one} {other}": 0.5 for one, other in pairwise(["^", *stems])}
        row |= {f"cue {name}": 1.0 for name in found}
        row |= {f"cues {one} {other}": 0.5 for one, other in combinations(found, 2)}
        row |= {f"after {name}": 0.2 for name in (cues[index - 1] if index else ())}
        row |= {f"length {min(len(own) // 5, 5)}": 0.5, f"amounts {min(own.count('MONEY'), 2)}": 0.5}
        row |= {"unended": 1.0} if not statement.text.endswith(".") else {}
        rows.append(row | {f"vector {axis}": value for axis, value in enumerate(_vector(own).tolist())})
    return rows


def _vector(words: Sequence[str]) -> NDArray[np.float32]:
    vocab = nlp().vocab
    # Looking a word up in the vocabulary itself would add a reader's word to it.
    rows = [row for word in words if (row := vocab.vectors.key2row.get(vocab.strings[word])) is not None]
    total = np.asarray(vocab.vectors.data)[rows].sum(axis=0)
    return total / (np.linalg.norm(total) or 1)
