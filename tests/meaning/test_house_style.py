"""What a content designer may change, what they may not, and how a reason points at it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.meaning import check, check_rules
from plainly.parsing import parse_all

BOTH = "Applicants are eligible if they live in the borough and are over 60."
EITHER = "Applicants must supply a passport or a driving licence."


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("Tenants must report repairs within 5 days.", "You must report repairs within 5 days."),
        ("Claimants must notify the Department of any change.", "You must tell us about any change."),
        ("Permit holders must display their permit.", "You must display your permit."),
        ("Applicants must sign the form.", "Sign the form."),
        (
            "Please note that the Council will endeavour to respond within 10 working days.",
            "We aim to reply within 10 working days.",
        ),
        ("It should be noted that the Agency will seek to visit within 3 weeks.", "We aim to visit within 3 weeks."),
        ("You are reminded that the office closes at 5pm.", "The office closes at 5pm."),
        (BOTH, "You are eligible if all of these apply:\n- you live in the borough\n- you are over 60"),
        (EITHER, "You must give us one of these:\n- a passport\n- a driving licence"),
        ("Schools and colleges must keep a register.", "Your school or college must keep a register."),
        ("You have twenty-one days to appeal.", "You have 21 days to appeal."),
    ],
)
def test_house_style_passes(source, rewrite):
    assert check(source, rewrite).reasons == []


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        (BOTH, "You are eligible if one of these applies:\n- you live in the borough\n- you are over 60"),
        (BOTH, "You are eligible if you live in the borough."),
        (EITHER, "You must give us all of these:\n- a passport\n- a driving licence"),
        (EITHER, "You must give us:\n- a passport\n- a driving licence"),
        ("Applicants may appeal the decision.", "Appeal the decision."),
        ("The landlord must repair the roof for the tenant.", "You must repair the roof for your landlord."),
        ("The Council will pay the fee.", "You will pay the fee."),
        ("The Council will endeavour to respond within 10 days.", "We will reply within 10 days."),
        ("You do not have to attend.", "You must not attend."),
        ("The dust can cause asthma.", "The dust will cause asthma."),
        ("You must pay unless you are a student.", "You must pay even if you are a student."),
        (
            "Claimants must pay the charge unless they are in receipt of Guarantee Credit.",
            "Claimants must pay the charge unless they have applied for Guarantee Credit.",
        ),
        ("You can park here if you hold a permit.", "You can park here if you have applied for a permit."),
        ("You get the discount if you are awarded the grant.", "You get the discount if you ask for the grant."),
        (
            "The tenancy shall determine on the expiry of the notice period.",
            "The tenancy shall decide on the end of the notice period.",
        ),
    ],
)
def test_house_style_hides_no_mistake(source, rewrite):
    assert not check(source, rewrite).ok


def test_plainlys_own_rewrites_get_no_such_leniency():
    assert check_rules(*parse_all(["The applicant must sign the form.", "You must sign the form."]))


def test_a_reason_points_into_the_texts_as_they_were_sent():
    source = "📞 Call us.\n\nPlease note that   tenants must pay within 28 days and sign the form."
    rewrite = "📞 Call us.\n\nYou must do both of these:\n- pay within 14 days\n- sign the form"
    reason, *others = check(source, rewrite).reasons
    assert [other.message for other in others] == []
    assert (source[slice(*reason.source_span)], rewrite[slice(*reason.rewrite_span)]) == ("28 days", "14 days")
    assert (reason.kind, reason.certainty) == ("number", "sure")


def test_a_doubtful_reason_says_so():
    reasons = check("We will look at your claim and send a brief note.", "We will assess it and send a letter.").reasons
    hedges = {"sure": "", "probable": "probably", "possible": "possibly"}
    assert any(reason.certainty != "sure" for reason in reasons)
    assert all(hedges[reason.certainty] in reason.message for reason in reasons)


WORDS = "Please note that|you|must|pay|one of|these|:|\n- |\n\n|•|and|or|5|years old|.|,|he or she|📞|\u00ad|\u200b|{}"
TEXTS = st.lists(st.sampled_from(WORDS.split("|")), max_size=12).map(lambda words: " ".join(["Go", *words]))


@given(TEXTS, TEXTS)
def test_spans_lie_within_any_texts(source, rewrite):
    for reason in check(source, rewrite).reasons:
        assert reason.source_span or reason.rewrite_span
        for text, span in ((source, reason.source_span), (rewrite, reason.rewrite_span)):
            assert span is None or 0 <= span[0] < span[1] <= len(text)
