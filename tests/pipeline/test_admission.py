import pytest

import plainly
from plainly import Block, Run, syntax
from plainly.admission.admit import admit
from plainly.admission.choice import choose, refuse_unchosen
from plainly.admission.guards import objection, protected_texts
from plainly.admission.verification import verify
from plainly.admission.wording import slip
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import Editorial, Page, Task
from plainly.edits import Edit, Proposal
from plainly.english.sentences import Candidate, Sentence
from plainly.parsing import parse


def sentence_of(text, profile="plain"):
    return Sentence(Task(Block.of(text), load_profile(profile)), Reading(text), 0, text, parsed=parse(text))


def swap(text, old, new, kind="word"):
    start = text.index(old)
    return Proposal((Edit(start, start + len(old), old, new, kind, "bart"),), "light", 0.8)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("You must pay £120 today.", "120", "12"),
        ("Reply within 14 working days.", "working days", "days"),
        ("Bring two documents with you.", "two", "some"),
        ("Ask the Office of the Public Guardian first.", "of the", "for the"),
        ("Write to help@example.org today.", "help", "aid"),
        ("Ask the council first.", "the council", "Sheffield"),
        ("reside here; and", "; and", "; or"),
        ("proof of your address", "address", "address."),
        ("Bring proof (if you have it) with you.", " have it)", " can"),
    ],
)
def test_guards_refuse_whatever_the_evidence(text, old, new):
    sentence = sentence_of(text)
    assert objection(sentence, swap(text, old, new), protected_texts(sentence, []))


@pytest.mark.parametrize(
    ("text", "old", "new", "slips"),
    [
        ("Only an employee’s notice counts.", "an employee’s", "a worker’s", True),
        ("We suspended the permit.", "suspended", "stopped", True),
        ("We suspended the permit.", "suspended", "paused", False),
        ("No dog shall enter the playground.", "shall", "must", True),
        ("The old rate shall apply until then.", "shall", "must", True),
        ("The old rate shall apply until then.", "shall", "will", False),
        ("The owner shall keep the dog on a lead.", "shall", "must", False),
        ("The funds are held by the bank.", "funds", "money", True),
        ("The bank holds the funds for you.", "funds", "money", False),
        ("We will send a further letter.", "further", "more", True),
        ("We will send further letters.", "further", "more", False),
        ("We offer advice, guidance and money.", "guidance", "advice", True),
        ("These changes alter your claim.", "alter", "change", True),
        ("We offer training, guidance and money.", "guidance", "advice", False),
        ("The bank immediately closed the account.", "immediately", "at once", True),
        ("The bank closed the account immediately.", "immediately", "at once", False),
        ("The fee is therefore due today.", "therefore", "for this reason", True),
        ("The trip had a solely private aim.", "solely", "only", True),
    ],
)
def test_slips_that_read_well_are_refused(text, old, new, slips):
    assert bool(slip(parse(text), swap(text, old, new))) == slips


@pytest.mark.parametrize(
    ("text", "old", "new", "admitted"),
    [
        ("You must maintain a record of each sale.", "maintain", "keep", True),
        ("You must maintain a record of each sale.", "maintain", "repair", False),
        ("The rules permit parking after dark.", "permit", "allow", True),
        ("Show your parking permit to the officer.", "permit", "allow", False),
    ],
)
def test_the_judge_reads_an_edit_in_its_sentence(text, old, new, admitted):
    sentence = sentence_of(text, "l2-a2")
    sentence.proposals = [swap(text, old, new)]
    admit([sentence])
    assert (len(sentence.candidates), len(sentence.refused)) == (admitted, not admitted)


def test_one_bad_edit_does_not_cost_the_good_ones():
    text = "You must obtain consent prior to the work."
    sentence = sentence_of(text)
    swaps = [swap(text, "obtain", "get"), swap(text, "must", "can"), swap(text, "prior to", "before")]
    sentence.candidates = [Candidate(proposal, 0.01, 1.0) for proposal in swaps]
    choose(sentence)
    verify([sentence])
    assert sentence.rewrite == "You must get consent before the work."
    assert [proposal.original for proposal in sentence.refused] == ["must"]


def test_a_split_that_cuts_off_a_condition_is_taken_back():
    text = "You can appeal against the decision if you send us the form within a month."
    sentence = sentence_of(text)
    sentence.candidates = [Candidate(swap(text, " if", ". This applies if", "split"), 0.01, 3.0)]
    choose(sentence)
    verify([sentence])
    assert sentence.rewrite == text


def test_locked_text_is_read_but_never_changed():
    runs = (Run("You must "), Run("not"), Run(" commence work until you "), Run("obtain consent", True), Run("."))
    [result] = plainly.simplify_blocks([Block(runs)])
    assert [run.text for run in result.block.runs] == [
        "You must ",
        "not",
        " start work until you ",
        "obtain consent",
        ".",
    ]
    assert any(edit.original == "obtain" and "locked" in edit.reason for edit in result.refused)


def test_white_space_in_the_markup_changes_nothing():
    clean = "You must notify us prior to your arrival."
    messy = "\n   You must\u00a0notify us prior\n      to your arrival.\n"
    first, second = plainly.simplify_blocks([Block.of(clean), Block.of(messy)])
    assert second.block.text.split() == first.block.text.split() != clean.split()
    assert second.block.text.startswith("\n   You must\u00a0")


def test_a_term_keeps_its_replacement_across_requests():
    text, page = "We will contact you before the work is due to commence.", Page()
    plainly.simplify_blocks([Block.of(text)], page=page)
    assert page.terms["commence"] == "start"
    [result] = plainly.simplify_blocks([Block.of(text)], page=Page({"commence": "begin"}))
    assert result.block.text.endswith("begin.")


TEXT = "You must notify us prior to collecting your refuse sacks."


def under(**rules):
    return plainly.simplify_blocks([Block.of(TEXT)], editorial=Editorial(**rules))[0]


def test_a_sentence_takes_its_most_helpful_edits_until_its_risk_budget_is_spent():
    text = "Kindly remit the sum forthwith."
    sentence = sentence_of(text)
    swaps = [("Kindly", "Please", 0.2), ("remit", "pay", 1.0), ("sum", "amount", 0.1), ("forthwith", "now", 1.0)]
    sentence.candidates = [Candidate(swap(text, old, new), 0.018, worth) for old, new, worth in swaps]
    choose(sentence)
    refuse_unchosen(sentence)
    assert sentence.rewrite == "Kindly pay the sum now."
    assert ["other edits" in refusal.edits[0].reason for refusal in sentence.refused] == [True, True]


def test_edits_that_are_each_a_little_clumsy_are_not_all_made():
    text = "Kindly remit the sum forthwith."
    sentence = sentence_of(text)
    swaps = [("Kindly", "Please", 0.2), ("remit", "pay", 1.0), ("forthwith", "now", 0.9)]
    sentence.candidates = [Candidate(swap(text, old, new), 0.001, worth, 0.09) for old, new, worth in swaps]
    choose(sentence)
    assert sentence.rewrite == "Kindly pay the sum now."


def test_a_sites_rules_come_first():
    assert "prior to" in under(protected=("Prior To",)).block.text
    assert "bin bags" in under(replacements={"refuse sacks": "bin bags"}).block.text
    assert under(approved={TEXT: "Tell us before you get your bags."}).block.text == "Tell us before you get your bags."
    assert under(rejected=frozenset([TEXT])).block.text == under(approved_only=True).block.text == TEXT
    assert [
        word.definition for word in under(definitions={"refuse sack": "A bag."}, approved_only=True).hard_words
    ] == ["A bag."]


def test_a_rule_that_fails_costs_one_sentence_and_logs_no_text(monkeypatch, caplog):
    propose = syntax.propose

    def failing(doc, rules):
        if "secret" in doc.text:
            raise IndexError(doc.text)
        return propose(doc, rules)

    monkeypatch.setattr(syntax, "propose", failing)
    [result] = plainly.simplify("We will commence the secret work. Pay prior to your arrival.").blocks
    assert result.block.text.startswith("We will commence the secret work. Pay before")
    assert result.sentences[0].skipped == "error"
    assert "IndexError" in caplog.text and "secret" not in caplog.text


@pytest.mark.parametrize("profile", ["aphasia", "deaf", "learning-disability"])
def test_readers_who_find_passives_hard_get_the_active_voice_before_an_easier_verb(profile):
    [block] = plainly.simplify_blocks([Block.of("Your claim will be assessed by an officer.")], profile)
    assert block.block.text == "An officer will assess your claim."
