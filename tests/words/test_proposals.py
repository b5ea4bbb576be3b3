import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly import words
from plainly.core.profiles import available, load_profile
from plainly.core.tasks import Page
from plainly.parsing import parse
from plainly.words.forms import article_for
from support.words import marks, rewrites


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The permit does not permit parking.", "The permit does not allow parking."),
        ("Your purchase was purchased online.", "Your purchase was bought online."),
        ("Payment is subject to approval.", "Payment needs approval."),
        ("Commence your Attendance Allowance claim.", "Start your Attendance Allowance claim."),
        ("An additional fee applies.", "An extra fee applies."),
        ("We found an erroneous entry.", "We found a wrong entry."),
        ("An erroneous entry was found.", "A wrong entry was found."),
        ("She commenced work and has commenced training.", "She started work and has commenced training."),
        ("He purchases food.", "He buys food."),
        ("They have concealed the money.", "They have hidden the money."),
        ("They concealed the money.", "They hid the money."),
        ("We contacted three individuals.", "We contacted three people."),
        ("Please extinguish it now.", "Please put it out now."),
        ("This is a more lengthy process.", "This is a longer process."),
        ("However, you can appeal.", "But you can appeal."),
        ("The cost exceeds £16,000.50.", "The cost is more than £16,000.50."),
        ("📞 Call us to obtain a form.", "📞 Call us to get a form."),
    ],
)
def test_a_substitute_is_fitted_into_its_sentence(source, expected):
    assert expected in rewrites(source)


@pytest.mark.parametrize(
    "source",
    [
        "Show your permit.",
        "You are subject to the law.",
        "Ask about Employment and Support Allowance.",
        "Write to the Purchase Assistance Team.",
        "Assistance Scotland can help.",
        "Find your modified adjusted gross income.",
        "Click “Submit” at the end.",
        "Go to www.example.org/terminate-tenancy or assistance@example.org.",
        "PURCHASE A TICKET.",
        "We give help and assistance.",
        "It is therefore late.",
        "The veteran’s remains were moved.",
    ],
)
def test_other_senses_names_terms_labels_and_addresses_are_left_alone(source):
    allowed = ("We give help and support.", "It is for this reason late.")
    assert [rewrite for rewrite in rewrites(source) if rewrite not in allowed] == []


@pytest.mark.parametrize(
    "phrase",
    ["an hour", "an honest view", "a useful tool", "a one-off fee", "a European", "an unusual day", "a unit",
     "an uninsured car", "an MOT", "a UK passport", "an NHS card", "a SORN", "an 18-year-old", "a house"],
)  # fmt: skip
def test_articles_follow_the_sound(phrase):
    article, rest = phrase.split(" ", 1)
    assert article_for(rest) == article


def test_the_pages_earlier_choice_comes_first():
    assert rewrites("Commence work.", page=Page(terms={"commence": "begin"}))[0] == "Begin work."


def test_only_an_automatic_rows_first_substitute_is_confident():
    proposals = words.propose(parse("Commence work."), load_profile(), Page())
    assert [(each.source, each.confidence) for each in proposals] == [("table", 0.9), ("table", 0.4)]


@pytest.fixture
def page():
    page = Page()
    words.learn_abbreviations(
        "The Department for Work and Pensions (DWP) sent a PCN (Penalty Charge Notice). Adjusted gross\nincome (AGI) "
        "counts. Pay the fee (GBP) at the desk.",
        page,
    )
    return page


def test_abbreviations_are_learnt_either_way_round(page):
    assert page.abbreviations == {
        "DWP": "Department for Work and Pensions",
        "PCN": "Penalty Charge Notice",
        "AGI": "adjusted gross income",
    }


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Call DWP today.", ["Call the Department for Work and Pensions today."]),
        ("Call the DWP today.", ["Call the Department for Work and Pensions today."]),
        ("You have two PCNs.", ["You have two Penalty Charge Notices."]),
        ("AGI counts.", ["Adjusted gross income counts."]),
        ("Call the Department for Work and Pensions (DWP).", []),
        ("Send form PCN 12.", []),
        ("Call DWP Debt Management.", []),
        ("See www.example.org/DWP today.", []),
    ],
)
def test_abbreviations_are_spelt_out_only_where_they_stand_alone(page, source, expected):
    assert rewrites(source, page=page) == expected


def test_a_plural_definition_serves_the_singular_and_a_false_one_is_ignored():
    page = Page(abbreviations={"HMOs": "Houses in Multiple Occupation", "AB": " ", "CD": "something else"})
    assert rewrites("It is an HMO, not AB or CD.", page=page) == ["It is a House in Multiple Occupation, not AB or CD."]


def test_dyslexia_explains_an_abbreviation_without_adding_long_words(page):
    assert rewrites("Call DWP today.", "dyslexia", page) == []
    assert marks("Call DWP today.", "dyslexia", page)["DWP"].startswith("Short for Department for Work and Pensions. ")


PIECES = ["an", "a", "more", "Commence", "additional", "prior to", "it", "'s", "(DWP)", "probate", ",", "“", "İ", "-"]


@given(st.lists(st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8"), max_size=4), max_size=12), st.data())
def test_edits_and_marks_point_at_their_own_text(pieces, data):
    text, profile = " ".join(" ".join(pieces).split()), data.draw(st.sampled_from(available()))
    doc, page = parse(text), Page(abbreviations={"DWP": "Department for Work and Pensions"})
    edits = [edit for proposal in words.propose(doc, profile, page) for edit in proposal.edits]
    assert all(text[edit.start : edit.end] == edit.original != edit.replacement for edit in edits)
    assert all(text[word.start : word.end] == word.text for word in words.hard_words(doc, profile, page))
