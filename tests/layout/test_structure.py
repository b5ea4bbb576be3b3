import re

import pytest

from plainly.layout.structure import objection
from plainly.parsing import parse


def verdict(marked):
    doc = parse(re.sub("[•¶] ", "", marked))
    items, done = [], 0
    for item in re.findall("• ([^•¶]+)", marked):
        start = doc.text.index(item.strip(), max(done, marked.index("•")))
        done = start + len(item.strip())
        items.append(doc.char_span(start, done))
    return objection(items)


@pytest.mark.parametrize(
    "marked",
    [
        "You must tell us if you • move house, • start or stop work, or • go abroad.",
        "If • the tenant has left the home and • the rent has not been paid, ¶ the landlord may change the locks.",
        "The grant covers • tuition fees, • books and equipment, and • travel costs ¶ that you pay this year.",
        "You can apply • by post to the head office or • in person at any branch.",
    ],
)
def test_a_sound_list_passes(marked):
    assert verdict(marked) is None


@pytest.mark.parametrize(
    ("marked", "fault"),
    [
        ("Bring • your passport, • your visa, • your permit.", "in sight"),
        ("Bring • your passport • or your visa.", "in sight"),
        ("You should • ring the nurse or • visit the clinic straight away.", "last item"),
        ("The office usually • replies by post and • must give its reasons.", "lead-in's last word"),
        ("The tenant was • given the keys and • promised to keep the flat clean.", "lead-in's last word"),
        ("Show • a wage slip, Pension Notice or • proof of your savings.", "share a bullet"),
        ("We repay • the fee and any related tax, • interest and • postage.", "second list"),
        ("A claim may fail because • of a late form or • from a lack of proof.", "lead-in's last word"),
        ("The course has both theory, through • a set of talks and • a month of practice.", "too late"),
        ("You can • sit on the bed or • lie on your side ¶ while raising your arm.", "ending"),
        ("There are two ways to pay: by • post or • phone.", "either of two lists"),
        ("Bring • a photo and • a passport or • a visa.", "run together"),
        ("We check • names, • dates and • amounts and • addresses.", "run together"),
        ("Bring • a recent photo and • a valid passport or a current visa.", "mix"),
        ("If you have two children and • live alone or • work at night, ¶ call us.", "too late"),
        ("Send it to • the county court or • to the council.", "read correctly"),
        ("Show your • driving licence or • a passport.", "read correctly"),
        ("You must • pay the fee and • the office will write to you.", "read correctly"),
        ("Drivers must • not smoke in the cab or • drink on duty.", "first item holds"),
        ("Bring • a visa, • a permit or • a licence if you have one.", "last item holds"),
        ("You may not • buy, • sell or • lease any council land.", "last item holds"),
        ("Choose between • the weekly payment and • the monthly payment.", "two sides"),
        ("Bring proof (such as • a bill or • a letter) with you.", "brackets"),
        ("Bring • a recent photo and • a passport, and • the fee.", "run together"),
        ("Costs include fees such as • a court fee, • travel and • lost pay.", "either of two"),
        ("Tell us if you • are ill, injured, • have moved house, or • have left work.", "share a bullet"),
        ("Read the form, • sign the last page, and • post the form to us.", "too late"),
        ("You can pay at a • bank, • post office or • library.", "too late"),
        ("We collect • glass, • paper and • cans (washed first).", "last item holds"),
        ("Papers such as • a recent bill, • a bank letter or • a lease ¶ can prove your address.", "its verb"),
        ("The fee is • £5 higher for vans and • £9 higher for lorries than for cars.", "last item holds"),
        ("You can • write to us or • call the bank ¶ to stop the payment.", "seem to apply"),
        ("It may affect • your rent, deposits for heating and • your chance of a job.", "share a bullet"),
        ("Tell us if you have a lot of • debt, • court fines or • unpaid bills.", "too late"),
        ("You need • a visa or • a permit; and", "in sight"),
    ],
)
def test_a_list_that_could_change_what_goes_with_what_is_refused(marked, fault):
    assert fault in verdict(marked)
