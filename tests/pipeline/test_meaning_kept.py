"""Faults that simplifiers are known for, through the whole pipeline and the real models."""

import re

import pytest

import plainly
from plainly import Block, Run

PROFILES = ["plain", "l2-a2", "dyslexia"]


def rewritten(text, profile="plain"):
    return plainly.simplify(text, profile).text


def test_formal_words_become_everyday_ones_with_a_reason():
    result = plainly.simplify("You must notify us prior to the date on which you commence work.")
    assert "before" in result.text and "commence" not in result.text
    assert all(
        edit.proposer in ("bart", "lexical", "syntax") and "A computer checked it" in edit.reason
        for edit in result.edits
    )


def test_a_long_sentence_is_split():
    text = (
        "The council will inspect the property within ten working days of your report, "
        "and we will write to you with the result once the inspection has taken place."
    )
    assert rewritten(text).count(". ") >= 1
    assert ". " not in rewritten(text, {"base": "plain", "sentences": False})


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize(
    ("text", "patterns"),
    [
        (
            "Claimants whose capital exceeds £16,000.50 on 6 April 2025 are ineligible.",
            [r"(exceeds|more than|over|above) £16,000\.50", "6 April 2025", "ineligible|not eligible|not qualify"],
        ),
        (
            "Applicants must remit at least $1,250.00 no later than 01/02/2026.",
            [r"must", r"at least \$1,250\.00", "(no later than|by) 01/02/2026"],
        ),
        ("You must respond within twenty-one working days of receipt.", ["within twenty-one working days"]),
        (
            "You are not ineligible unless you fail to notify us.",
            ["not ineligible unless you (fail to|do not) (notify|tell) us"],
        ),
        ("No payment shall be made unless the claim is not disputed.", ["^No payment .* unless .* not "]),
        (
            "Submit it at www.example.org/terminate-tenancy or to assistance@example.org.",
            [r"www\.example\.org/terminate-tenancy or ", r" assistance@example\.org\.$"],
        ),
        (
            "Obtain form SSA-1099 from https://example.org/obtain?purchase=additional today.",
            ["SSA-1099", r" https://example\.org/obtain\?purchase=additional "],
        ),
        (
            "The permit does not permit parking. Payment is subject to approval.",
            ["^The permit does not (permit|allow) parking", "(subject to|depends on|needs) approval"],
        ),
        (
            "Commence your Attendance Allowance claim. An additional fee applies.",
            [r"^(Start|Begin) your Attendance Allowance claim\. (An (additional|extra)|A further) fee"],
        ),
        (
            "Please notify the Department for Work and Pensions about your Additional State Pension.",
            ["Department for Work and Pensions", "Additional State Pension"],
        ),
        ("Select “Submit additional evidence” to proceed.", ["“Submit additional evidence”"]),
    ],
)
def test_facts_and_force_survive(text, patterns, profile):
    result = rewritten(text, profile)
    assert [pattern for pattern in patterns if not re.search(pattern, result)] == [], result


def test_list_items_keep_their_joins_and_still_complete_the_lead_in():
    html = "<p>You qualify if you:</p><ul><li>reside here; and</li><li>are 66 or over, or receive a pension.</li></ul>"
    pattern = (
        r"<p>You qualify if you:</p><ul><li>(reside|live) here; and</li>"
        r"<li>are 66 or (over|older), or (receive|get) a pension\.</li></ul>"
    )
    assert re.fullmatch(pattern, plainly.simplify_html(html).text)


@pytest.mark.parametrize(
    "text", ["14", "N/A", "10 Downing Street, London SW1A 2AA", "Additional Information", "x = obtain(y) || {z}", " "]
)
def test_what_is_not_prose_comes_back_with_the_reason(text):
    [result] = plainly.simplify_blocks([Block.of(text)])
    assert (result.block.text, result.skipped) == (text, "not_prose")


@pytest.mark.parametrize("kind", ["heading", "item", "cell"])
def test_a_fragment_gets_no_full_stop_and_no_capital(kind):
    [result] = plainly.simplify_blocks([Block((Run("how to obtain additional assistance"),), kind)])
    assert result.edits and re.fullmatch(r"how to [a-z ]+", result.block.text)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Bring proof, e.g. Form No. 5, under s. 12.", 1),
        ("Ask Dr. Example at the U.S. Department of State, i.e. The consul.", 1),
        ("You have Part B. You pay £1.50 a day. Is that right?", 3),
    ],
)
def test_abbreviations_do_not_end_a_sentence(text, count):
    assert len(plainly.simplify(text).blocks[0].sentences) == count


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Vous devez obtenir une assistance avant de commencer votre demande de logement.", None),
        ("Rhaid i chi roi gwybod i ni cyn i chi ddechrau gweithio.", None),
        ("Usted debe obtener asistencia adicional antes de solicitar el permiso.", None),
        ("Commence par obtain assistance.", "fr-CA"),
    ],
)
def test_other_languages_come_back_with_the_reason(text, lang):
    [result] = plainly.simplify_blocks([Block((Run(text),), lang=lang)])
    assert (result.block.text, result.skipped) == (text, "not_english")


def test_a_sentence_that_is_too_long_comes_back_whole_beside_a_changed_one():
    long = "You must obtain " + "forms, letters and " * 60 + "a photograph."
    [result] = plainly.simplify(f"{long} Please notify us prior to your arrival.").blocks
    assert [sentence.skipped for sentence in result.sentences] == ["too_long", None]
    assert result.block.text.startswith(long) and "before" in result.block.text


@pytest.mark.parametrize("profile", ["plain", "l2-a2"])
@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("See a doctor about a persistent cough or acute pain.", ["persistent", "acute"]),
        ("The lease shall determine when the tenant dies.", ["determine"]),
        ("Guard the machine so far as is reasonably practicable.", ["reasonably practicable"]),
        ("We may waive the fee in cases of significant hardship.", ["significant hardship"]),
        ("Officers must provide orders from their unit.", ["provide orders"]),
    ],
)
def test_a_word_that_may_be_a_legal_or_medical_term_stays(text, kept, profile):
    assert [term for term in kept if term not in rewritten(text, profile)] == []


@pytest.mark.parametrize("profile", ["plain", "l2-a2", "dyslexia"])
@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("Should your entitlement cease, call us.", "If your entitlement "),
        ("It is the responsibility of the permit holder to renew it.", "The permit holder must renew it."),
        ("We will endeavour to call you.", "We will try to call you."),
    ],
)
def test_plain_cases_change(text, opening, profile):
    assert rewritten(text, profile).startswith(opening)
