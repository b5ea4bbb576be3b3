"""What a document says, or what a new thing does: "send a notice that explains ..."."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import children, clause_start, is_imperative, matches, modal_of, opening, tensed, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.nouns import core, inflect
from plainly.syntax.pattern import Pattern, Splices, cut, word_before

_CLAUSE = re.compile(r"\b(?:that|which) (?:\w+s|will|can|has|is)\b|\b\w+ing\b")
_DOCUMENTS = cues.any_of(
    "report|notice|statement|plan|letter|form|list|application|certificate|document|record|guide|guidance|email|"
    "notification|disclosure|declaration|affidavit|summary|order|policy|agreement|receipt|request|leaflet|strategy|"
    "description|explanation|schedule|petition|decision|map|drawing|assessment|budget|message|evidence|information"
)
_SAYS = cues.any_of(
    "include|contain|describe|state|explain|show|list|identify|set|specify|indicate|outline|detail|summari[sz]e|"
    "confirm|tell|inform|advise|give|provide|demonstrate|certify|address|cover|notify|ask"
)
# "Keep a letter that shows ..." picks out which letter. Only a thing that is being made has no others to pick from.
_MAKES = cues.any_of(
    "send|submit|issue|prepare|publish|provide|give|file|develop|produce|write|establish|create|adopt|mail|deliver|"
    "introduce|launch|receive|get|include|attach|transmit|post|make|upload"
)
_OBLIGED = cues.any_of("needs?|required")
_HAS = cues.any_of("have|run|offer|operate|be")


def _object(host: Token, join: Span) -> Token | None:
    """The new thing that the clause is about, if no noun in between could be meant instead."""
    noun = next(iter(children(host, "dobj", "attr")), None)
    if noun is None or noun.pos_ != "NOUN" or noun.i >= join.start or noun.conjuncts:
        return None
    between = join.doc[noun.i + 1 : word_before(join[0]).i + 1]
    new = noun.left_edge.lower_ in {"a", "an"} or (
        _DOCUMENTS.fullmatch(noun.text) and not children(noun, "det", "poss")
    )
    if not between:
        return noun if new else None
    plain = between[0].lower_ in {"to", "with", "on"} and words(between) <= 7
    rivals = any(word.pos_ in {"VERB", "AUX", "PUNCT"} or _DOCUMENTS.fullmatch(word.lemma_) for word in between)
    return noun if new and plain and not rivals and _DOCUMENTS.fullmatch(noun.lemma_) else None


def _opener(host: Token, action: Token, noun: Token, verb: Token) -> str | None:
    name, modal = core(noun).text, "must" if is_imperative(host) or action != host else modal_of(host)
    tells = _DOCUMENTS.fullmatch(noun.lemma_) and _SAYS.fullmatch(verb.lemma_) and verb.tag_ in {"VBZ", "VBG"}
    made = _MAKES.fullmatch(action.lemma_) and modal_of(host) not in cues.PERMISSIONS
    if modal:
        if modal in cues.PERMISSIONS or not (tells and made) or verb.conjuncts:
            return None
        return f"the {name} {modal} {verb.lemma_}"
    # A plain report of one particular thing. After "a" or "if" the sentence is a general rule.
    subject = next(iter(children(host, "nsubj", "expl")), None)
    particular = subject is not None and (subject.lower_ in {"we", "there", "this"} or subject.pos_ == "PROPN")
    if not particular or cues.CONDITION.search(opening(host).text) or not (made or _HAS.fullmatch(host.lemma_)):
        return None
    if verb.tag_ != "VBG":
        return f"this {name} {verb.text}"
    form = inflect(verb.lemma_, "VBD" if tensed(host).tag_ == "VBD" else "VBZ")
    return f"this {name} {form}" if tells and not verb.conjuncts else None


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _CLAUSE):
        host, verb, tail = scope.host_of(join), join[-1], doc[join.end : -1]
        if (
            host is None
            or verb.tag_ not in {"VBZ", "VBG", "MD"}
            or words(tail) < 5
            or verb.dep_ in {"amod", "compound"}
        ):
            continue
        if (len(join) > 1 and join[0].nbor(-1).text == ",") or verb.lower_ == "including":
            continue
        if not scope.is_plain_claim(doc[clause_start(host) : join.start]) or cues.CONDITION.search(tail.text):
            continue
        # The main sentence may resume: "... that lists the repairs to the owner within 14 days".
        if re.search(
            r"\bwithin\b|\blater than\b|, (?:and|but|to|in|at|by|before|after)\b|\band (?:shall|must)", tail.text
        ):
            continue
        # In "need to send a letter that ...", the object belongs to the second verb.
        action = next(iter(children(host, "xcomp")), host) if _OBLIGED.fullmatch(host.text) else host
        noun = _object(action, join)
        if noun is not None and (opener := _opener(host, action, noun, verb)):
            yield [cut(join[0], tail[0], opener)]


PATTERN = Pattern(
    "relative",
    "One sentence now names the thing, and the next says what is in it or what it does.",
    find,
    examples={
        "The landlord must send a notice that explains the reason for the increase.": (
            "The landlord must send a notice. The notice must explain the reason for the increase."
        ),
        "We run a scheme which helps older people with their gardens.": (
            "We run a scheme. This scheme helps older people with their gardens."
        ),
    },
    leave_alone=(
        "You must report an accident that causes injury to any other person.",
        "You can send a letter that shows your name and home address.",
        "We do not accept a form that contains errors of any kind at all.",
    ),
)
