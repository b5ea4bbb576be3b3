import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.errors import InputError
from plainly.sites import glossary
from plainly.sites.glossary import Entry, from_csv, to_csv
from plainly.sites.text import one_line
from support.sites import new_owner

ROWS = [
    ["term", "protected", "replacement", "definition"],
    ["Blue Badge", "yes", "", "A parking permit; it costs £10, once."],
    ["remittance", "", "payment", 'Money that you "send".'],
]
ENTRIES = [Entry(term, bool(protected), *rest) for term, protected, *rest in ROWS[1:]]


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


FORMS = {
    "plain": saved().encode(),
    "Excel's plain CSV": saved().encode("cp1252"),
    "byte-order mark": saved().encode("utf-8-sig"),
    "semicolons": saved(delimiter=";").encode(),
    "Unicode text": saved(delimiter="\t").encode("utf-16"),
    "old Mac lines": saved(lineterminator="\r").encode(),
    "sep line": ("sep=;\r\n" + saved(delimiter=";")).encode(),
    "title rows": saved([["Our terms, 2025", "", "", ""], [""] * 4, *ROWS, [""] * 4], delimiter=";").encode(),
    "other headings": saved([[" Word", "Protected?", "Replace with", "MEANING"], *ROWS[1:]]).encode(),
    "other columns": saved([["", *reversed(row), "note"] for row in ROWS]).encode(),
    "two files joined": (saved() + saved()).encode(),
    "TRUE": saved().replace("yes", "TRUE").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_csv_as_spreadsheets_save_it(form):
    assert from_csv(FORMS[form], blanks_clear=True) == ENTRIES


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no header row"),
        (b"rent,charge\n", "no header row"),
        (b"PK\x03\x04", "zip file"),
        (b"term,protected\nrent,maybe\n", "Row 2.*maybe"),
        (b"term,definition\nrent,money, paid weekly\n", "Row 2 has more cells"),
        (b'term,definition\nrent,"money\nfee,cost\n', "Row 2 has a quotation mark"),
        (b"term,replacement\nfee,cost\nFee,price\n", "Rows 2 and 3"),
        (b"term,protected,replacement\nfee,yes,cost\n", "Row 2.*both"),
        (b"term,replacement\n,cost\n", "Row 2: The term is missing"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        from_csv(data)


cells = st.text("=+-@';,\" aé＝", min_size=1, max_size=8).map(one_line).filter(bool)


@given(cells, cells, cells)
def test_export_starts_no_formula_and_comes_back_the_same(term, replacement, definition):
    entries = [Entry(term, False, replacement, definition)]
    data = to_csv(entries)
    assert from_csv(data, blanks_clear=True) == entries
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for row in rows for cell in row)


def test_import_merges_or_replaces_and_is_all_or_nothing(client):
    owner = new_owner("https://www.example.org")
    path = f"/v1/sites/{owner.id}/glossary.csv"

    def send(method, data, kind="text/csv"):
        return client.open(path, method=method, data=data, content_type=kind, headers=owner.headers).json

    assert send("POST", saved().encode("cp1252"), "text/csv; charset=windows-1252")["added"] == 2
    assert "error" in send("PUT", "term,protected\nrent,yes\nfee,maybe")
    assert from_csv(client.get(path, headers=owner.headers).data, blanks_clear=True) == ENTRIES
    assert send("POST", "term,replacement\nREMITTANCE,money\nfee,cost") == {"added": 1, "changed": 1, "removed": 0}
    assert send("PUT", "term,replacement\nfee,cost") == {"added": 0, "changed": 0, "removed": 2}


def test_an_import_erases_no_rule_that_it_says_nothing_of(data_dir):
    site = new_owner("https://www.example.org")

    def after(text, **options):
        glossary.import_csv(site.id, text.encode(), **options)
        return from_csv(glossary.export_csv(site.id), blanks_clear=True)

    after(saved())
    badge, fee = Entry("Blue Badge", True, "", "A pass."), Entry("remittance", False, "payment", "Money.")
    assert after("term,definition\nBlue Badge,A pass.\nremittance,Money.") == [badge, fee]
    assert after("term,protected,replacement,definition\nBlue Badge,,,\nremittance,,,") == [badge, fee]
    with pytest.raises(InputError, match=r"Row 2.*is protected"):
        after("term,replacement\nBlue Badge,pass")
    assert after("term,definition\nremittance,", only=True) == [Entry("remittance", False, "payment", "")]
