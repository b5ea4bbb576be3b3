"""Each rule's examples, and what holds for any text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.errors import InputError
from plainly.meaning import KINDS, check, check_rules
from plainly.meaning.checking import examined
from plainly.meaning.rules import RULES
from plainly.meaning.rules.content import entailed
from plainly.parsing import parse, parse_all


def examples(name):
    return [pytest.param(rule.kind, *pair, id=pair[1][:50]) for rule in RULES for pair in getattr(rule, name)]


def kinds_found(source, rewrite):
    return {reason.kind for reason in check(source, rewrite, standalone=True).reasons}


def test_every_rule_has_its_own_kind_and_both_sorts_of_example():
    assert len(set(KINDS)) == len(RULES)
    assert all(rule.catches and rule.passes for rule in RULES)


@pytest.mark.parametrize(("kind", "source", "rewrite"), examples("catches"))
def test_a_rule_catches_its_examples(kind, source, rewrite):
    found = kinds_found(source, rewrite)
    if kind == "entailment":  # it is reported only when no other reason is
        [[(_, _, both)]] = examined([(source, rewrite)])
        assert found and list(entailed.find(both))
    else:
        assert kind in found


@pytest.mark.parametrize(("kind", "source", "rewrite"), examples("passes"))
def test_faithful_examples_pass(kind, source, rewrite):
    assert kind not in kinds_found(source, rewrite)
    assert check(source, rewrite).reasons == []
    assert check_rules(*parse_all([source, rewrite]), [kind]) == []


def test_only_the_kinds_asked_for_run():
    docs = parse_all(["You must pay within 5 days.", "You can pay within 6 days."])
    assert {reason.kind for reason in check_rules(*docs)} == {"number", "force"}
    assert [reason.kind for reason in check_rules(*docs, kinds=["force"])] == ["force"]
    with pytest.raises(InputError, match="Unknown kind of check: numbers"):
        check_rules(*docs, kinds=["numbers"])


def test_words_are_accounted_for_without_the_entailment_model():
    short, long = parse_all(["Bring the form.", "Bring the form and your passport."])
    assert [reason.kind for reason in check_rules(short, long)] == ["addition"]
    assert [reason.kind for reason in check_rules(long, short)] == ["omission"]


@given(st.integers(0, 10**7), st.integers(0, 10**7))
def test_an_amount_passes_only_unchanged(old, new):
    docs = parse_all([f"Claimants receive £{old:,} annually.", f"Claimants get £{new:,} a year."])
    assert bool(check_rules(*docs, kinds=["number"])) == (old != new)


WORDS = "if unless not n't must may or and only one 5 £ % . , ( ) If The you we tenant pay by to before a an 📞 \n"
TEXTS = st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join)


@given(TEXTS, TEXTS)
def test_any_two_texts_get_reasons_of_known_kinds(source, rewrite):
    assert {reason.kind for reason in check_rules(parse(source), parse(rewrite))} <= set(KINDS)
    assert check_rules(parse(source), parse(source)) == []
