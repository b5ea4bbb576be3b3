"""The sense that a word is given, and the notes that show it."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from plainly import simplify_blocks, words
from plainly.cli import main
from plainly.core.blocks import Block, Run
from plainly.core.profiles import load_profile
from plainly.core.tasks import Page
from plainly.parsing import parse
from plainly.words import dictionary
from plainly.words.countries import country_of
from plainly.words.voice import as_passive

READER = {"base": "l2-a2", "mark_only": True, "layout": "none"}
NOTES = load_profile(READER)


def explained(*blocks, page=None, **settings):
    blocks = [Block.of(block) if isinstance(block, str) else block for block in blocks]
    return simplify_blocks(blocks, READER | settings, page=page or Page())


def marked(*blocks, **options):
    """The last block's marks."""
    return {word.text: word for word in explained(*blocks, **options)[-1].hard_words}


def noted(*blocks, **options):
    return [[note.term for note in result.notes] for result in explained(*blocks, **options)]


@pytest.mark.parametrize(
    ("text", "word", "right", "wrong"),
    [
        ("The patient was discharged from the ward.", "discharged", "hospital", "debt"),
        ("The court may discharge the loan in bankruptcy.", "discharge", "debt", "hospital"),
        ("The police brought criminal charges.", "charges", "crime", "pay"),
        ("Late payment charges are added to your bill.", "charges", "pay", "crime"),
        ("Send us any letters regarding your case.", "regarding", "about", "think"),
        ("You must be habitually resident here.", "habitually resident", "home", "?"),
        ("It is a means tested payment.", "means tested", "money", "?"),
        ("The income is non-reportable and nonchargeable.", "nonchargeable", "not ", "?"),
        ("The Tenant must keep the garden tidy.", "Tenant", "rent", "?"),
        ("Citizens of the EEA can work here.", "EEA", "countries", "?"),
        ("We will phase the old cards out.", "phase", "slowly", "?"),
        ("Ask the landlord/tenant office.", "tenant", "rent", "?"),
        ("You must be habitually resident here.", "habitually resident", "having", "the country"),
        ("Tell us if you were overpaid.", "overpaid", "paid too much", "pay "),
        ("We overpaid you in May.", "overpaid", "pay too much", "paid"),
        ("They may stay provided they are registered.", "provided", "only if", "give"),
        ("The signs differ from patient to patient.", "patient", "person", "calm"),
        ("The money must be spent on books.", "spent", "money", "mention"),
        ("Write to the state attorney general.", "attorney general", "top lawyer", "?"),
        ("Please turn down the heating.", "turn down", "lower", "say no"),
        ("You can make representations against the penalty charge.", "penalty charge", "pay", "crime"),
        ("We will ask for their birth certificates.", "birth certificates", "they were", "you"),
        ("We will ask for your birth certificate.", "birth certificate", "you were", "they"),
        ("Doctors rule out other conditions, which may be treatable.", "conditions", "health", "; or illness"),
        ("RLS can make it hard to sleep, as your legs feel restless.", "RLS", "legs", "?"),
        ("The virus was isolated from a blood sample.", "isolated", "testing", "?"),
        ("This will cause termination of the licence.", "termination", "ending", "pregnant"),
        ("You must be physically present here.", "physically present", "actually in", "time"),
    ],
)
def test_the_sense_follows_the_sentence(text, word, right, wrong):
    meaning = words.find_words(text, READER, word)[0].meaning
    assert right in meaning
    assert wrong not in meaning


def test_two_close_senses_are_both_shown():
    assert "; or " in marked("What is the balance?")["balance"].meaning


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Write to Mr Grant today.", "Grant"),
        ("Ask at Sterling Removals today.", "Sterling"),
        ("See www.example.org/terminate-tenancy for more.", "tenancy"),
        ("It is an ex-employee who wrote.", "employee"),
        ("A cobra bit him.", "cobra"),
        ("It depends on a number of things.", "a number"),
        ("A number of people wrote to us.", "A number"),
        ("The mast is in full compliance with the rules.", "in full"),
        ("You can take up to 52 weeks off.", "take up"),
        ("You earn above the primary threshold (PT) each week.", "PT"),
        ("Your doctor will diagnose PV from a blood test.", "PV"),
        ("If the address goes RLS, you must change the record.", "RLS"),
        ("It shows the bodys organs.", "bodys"),
    ],
)
def test_no_meaning_is_better_than_a_wrong_one(text, word):
    assert not any(word in each for each in marked(text))


@pytest.mark.parametrize(
    ("meaning", "passive"),
    [
        ("officially give or send out", "officially given or sent out"),
        ("give someone a right to something", "given a right to something"),
        ("make easier", "made easier"),
        ("lose blood", "lose blood"),
        ("give something for a person or purpose", "given for a person or purpose"),
        ("pay someone to work for you", "pay someone to work for you"),
    ],
)
def test_a_meaning_turns_passive_only_where_it_stays_whole(meaning, passive):
    assert as_passive(meaning) == passive


def test_a_word_with_no_help_is_not_marked():
    assert marked("We saw a quokka there.") == {}


def test_the_country_comes_from_the_page():
    irish = "In Ireland, the Department of Social Protection pays €200."
    assert "US" not in marked(irish, "You paid social security there.")["social security"].definition
    assert marked("Ask the IRS.", "Apply for Social Security at 62.")["Social Security"].headword == "Social Security"
    assert "car" in marked("Your PIP pays after a crash.", page=Page(country="us"))["PIP"].meaning
    assert "disab" in marked("You can claim PIP now.", page=Page(country="uk"))["PIP"].meaning


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("Pay £5.", "uk"),
        ("Live in Northern Ireland or Wales.", "uk"),
        ("See ato.gov.au.", "au"),
        ("Call us about the CRA.", "ca"),
        ("Travel from Ireland to the UK.", None),
    ],
)
def test_a_country_needs_clear_evidence(text, country):
    assert country_of(text) == country


def test_the_longest_term_wins_also_in_a_heading():
    found = marked(Block((Run("Eligibility For Attendance Allowance"),), "heading"))
    assert list(found) == ["Eligibility", "Attendance Allowance"]


def test_an_abbreviation_gets_more_than_its_long_form():
    word = marked("Open an individual retirement account (IRA).", "Pay into the IRA each year.")["IRA"]
    assert word.definition.startswith("Short for individual retirement account. ")
    assert "save" in word.meaning


def test_the_pages_own_abbreviation_comes_first():
    found = marked("We run the Parks Improvement Programme (PIP).", "Your town can join PIP now.")
    assert found["PIP"].meaning == "Parks Improvement Programme"


@pytest.mark.parametrize(
    "definition",
    [
        "“Dwelling” means any house or boat.",
        "In this Act, a dwelling means any house or boat.",
        "(Here, the term dwelling refers to any house or boat.)",
        "By 'dwelling', we mean any house or boat.",
        Block((Run("A "), Run("dwelling", role="term"), Run(" is any house or boat. It must be yours."))),
    ],
)
def test_the_pages_own_definition_comes_first(definition):
    assert marked(definition, "Tell us about empty dwellings.")["dwellings"].meaning == "any house or boat"


def test_a_consequence_or_half_a_list_is_no_definition():
    page = Page()
    words.survey([Block.of("Late payment means a fine. “Income” means any of these:")], page)
    assert page.defined == {"income": ""}


def test_notes_are_few_and_come_once():
    sentence = "If you are in arrears, you may be eligible for a payment to help with the cost of your rent."
    heading, page = Block((Run("If you are in arrears"),), "heading"), Page()
    none, first, second = noted(heading, sentence, "You are in arrears now.", page=page)
    assert (none, len(first), second) == ([], 2, [])
    assert "arrears" in first
    assert noted("You are in arrears now.", page=page) == noted(sentence, explain="card") == [[]]


def test_a_meaning_in_doubt_stays_on_the_card():
    doubtful = {
        "What is the balance?": "balance",
        "They bought a spinning plant to sell it.": "spinning",
        "Read the part on Provisions, which starts on page 4.": "Provisions",
    }
    for text, word in doubtful.items():
        assert word in marked(text)
        assert word not in noted(text)[0]
    assert noted("What is the balance?", hard=["balance"]) == [["balance"]]


@pytest.mark.parametrize(
    ("source", "burden", "terms"),
    [
        ("We will remove it.", 0.8, ["remove"]),
        ("We will expunge it.", 0.8, []),
        ("We will expunge it.", 1.2, ["remove"]),
    ],
)
def test_a_word_that_we_put_in_gets_a_note_only_if_it_is_really_hard(source, burden, terms):
    (result,) = explained("We will remove it.")
    (word,) = result.hard_words
    result = replace(result, source=Block.of(source), hard_words=(replace(word, burden=burden),))
    assert [note.term for note in words.with_notes([result], NOTES, Page())[0].notes] == terms


def test_the_translation_is_that_of_the_sense_used():
    (result,) = explained("Do not take it if it is contraindicated.", first_language="ar")
    assert result.notes[0].translation == result.hard_words[0].translation == "ممنوع استعماله طبيًا"
    assert marked("It is contraindicated.")["contraindicated"].translation is None


def test_a_known_headword_covers_its_variants():
    text = "You must be habitually resident here."
    assert noted(text) == [["habitually resident"]]
    assert marked(text, known=["habitual residence"]) == {}


def test_terms_are_kept_and_everyday_words_that_look_like_them_are_not():
    doc = parse("Apply for probate if you have hypotension.")
    assert [doc.text[start:end] for start, end in words.kept_terms(doc)] == ["probate", "hypotension"]
    assert words.kept_terms(parse("A cobra had a head start, so she summons help.")) == []


def test_the_dictionary_vouches_only_for_the_sense_used():
    verb, noun = parse("We permitted it."), parse("The permit ran out.")
    assert words.vouches(verb, 3, 12, "allowed") is True
    assert words.vouches(noun, 4, 10, "allow") is False
    assert words.vouches(parse("A quokka ran."), 2, 8, "cat") is None


PIECES = ["non-", "Tenant", "’s", "means", "“", "”", "İ", "\xad", "(", ")", "IRA", "set", "aside", "-", "/", ".", " "]


@given(st.lists(st.sampled_from(PIECES) | st.sampled_from([each.headword + " " for each in dictionary.senses()[::40]])))
def test_marks_are_in_order_and_inside_their_text(pieces):
    text, done = "".join(pieces), 0
    for word in words.find_words(text, READER):
        assert done <= word.start < word.end <= len(text)
        done = word.end


def test_the_command_measures_coverage_and_writes_a_sheet(tmp_path):
    (tmp_path / "cefr-j").mkdir()
    for name in ("cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv"):
        (tmp_path / "cefr-j" / name).write_text("headword,pos,CEFR\nthe,determiner,A1\nsee,verb,A1\n")
    (tmp_path / "page.txt").write_text("The tenant saw the quokka.")
    (tmp_path / "reader.toml").write_text('base = "l2-a2"\nmark_only = true')
    files = [tmp_path, tmp_path / "page.txt", "--profile", tmp_path / "reader.toml", "--sheet", tmp_path / "sheet"]
    figures = json.loads(CliRunner().invoke(main, ["meanings", *map(str, files)]).stdout)
    assert (figures["replaced_or_explained"], figures["commonest_unexplained"]) == (0.5, {"quokka": 1})
    assert json.loads((tmp_path / "sheet").read_text())["sentence"] == "The [[tenant]] saw the quokka."
