"""PDF and Word files, as Chromium and LibreOffice save them (files/make.py), and as they go wrong."""

import io
import re
import zipfile
import zlib
from collections import Counter
from functools import cache
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.core import limits
from plainly.core.errors import InputError, TooLarge
from plainly.formats.markup import HtmlDocument
from plainly.formats.opening import open_document
from plainly.formats.outline import OutlineDocument
from plainly.formats.pdf import reading, strips

FILES = Path(__file__).parent / "files"


@cache
def saved(name):
    return open_document((FILES / name).read_bytes(), name)


def pdf(*pages, packed=False, more=""):
    """Each page is its drawing commands."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        content = zlib.compress(page.encode("cp1252"), 1) if packed else page.encode("cp1252")
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>{more}"
            f"/Contents {len(objects) + 2} 0 R>>".encode(),
            f"<</Length {len(content)}{'/Filter/FlateDecode' * packed}>>\nstream\n".encode() + content + b"\nendstream",
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


def drawn(*placed):
    """Each is (points from the left, line, text)."""
    return "".join(f"BT /F 11 Tf {left} {700 - 14 * line} Td ({text}) Tj ET\n" for left, line, text in placed)


def text_of(*pages, **options):
    return OutlineDocument(reading.parts_of(strips.sheets(pdf(*pages, **options)))).source


def word(body):
    document, data = docx.Document(), io.BytesIO()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>")
    document.save(data)
    return data.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr(name, content)
    return data.getvalue()


PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


@pytest.mark.parametrize(
    "expected",
    [
        "The Occupier\nFlat 2\n14 Mill Lane\nNorthfield\nNF1 4QT\n\nRevenues and Benefits Service\nPO Box 310\n",
        "you have been overpaid £1,240.50¹ for the period from 6 October 2025 to 1 February 2026, and this amount",
        "Period | Reason | Amount\n6 October to 30 November | Your earnings from self-employment were higher than the "
        "figure that we held for you at the time | £620.00\n",
        "Credit |  | -£20.00\n",
        "have no payslips, and\n- statements for each account:\n  - current accounts\n  - savings accounts\n",
        "wages.\n\nHow to pay\n\n1. Go to www.example.org/pay.\n2. Enter the reference 40021987.\n",
        "is at work on it, however long the review may take, and no interest is added in the meantime.\n\nIndependent",
        "appointments.\n\nYours faithfully,\nOverpayments Team\n",
    ],
)
def test_a_pdf_from_chromium(expected):
    assert expected in saved("chromium.pdf").source


@pytest.mark.parametrize("name", ["writer.pdf", "writer.docx"])
def test_files_from_libreoffice(name):
    text = saved(name).source
    assert text.startswith("The Registered Keeper\n8 Quarry Road\nWesthaven\nWH3 9LD\n\nNotice to owner\n\n")
    assert "Notice number: | WH50318842\nDate of notice: | 12 May 2026\n" in text
    assert "A penalty charge of £70¹ is payable" in text
    assert "After a charge certificate has been served on you by post | £105\n" in text
    assert "  (b) it was taken without your consent.\n\nWe will reply within 56 days.\n\n5. If we reject" in text
    assert "nor make representations, the charge" in text
    assert "visit your home and remove goods" in text
    assert "remains insufficient.\n" in text
    headings = re.findall(r"<h(\d)>(.*?)<", saved(name).html())
    assert headings == [("1", "Notice to owner"), ("2", "Your rights"), ("2", "If you do nothing")]


def test_a_footnote_keeps_its_mark_apart_and_leaves_a_heading_with_its_text():
    assert "¹ The charge was set by order in 2023.\n\nIf you do nothing\n\nIf you neither" in saved("writer.pdf").source


@pytest.mark.parametrize(
    ("name", "source"), [("chromium.pdf", "letter.html"), ("writer.pdf", "notice.fodt"), ("writer.docx", "notice.fodt")]
)
def test_every_number_survives_and_running_text_does_not(name, source):
    def numbers(text):
        return Counter(re.findall(r"[0-9]+(?:[.,][0-9]+)*", text))

    typed = re.sub(
        r"(?s)<style>.*</style>|<(sup|text:note-citation|text:page-number)>1|<[^>]*>", " ", (FILES / source).read_text()
    )
    text = saved(name).source
    assert not numbers(typed) - numbers(text)
    assert "Page" not in text
    assert "Parking Services" not in text
    assert text.count("77120-B") + text.count("01632 960 877") == 1


def test_the_html_of_a_file_reads_as_the_same_sentences():
    document = saved("chromium.pdf")
    again = " ".join(block.text for block in HtmlDocument(document.html()).blocks)
    assert all(block.text in again for block in document.blocks if block.text.endswith("."))


def test_a_sentence_goes_on_over_a_page_past_its_footer():
    first = drawn(
        (60, 40, "You must send the completed form to this office, with the fee, no later than"), (60, 47, "Page 1")
    )
    second = drawn((60, 0, "14 May 2026."), (60, 47, "Page 2"))
    assert (
        text_of(first, second)
        == "You must send the completed form to this office, with the fee, no later than 14 May 2026.\n"
    )


def test_columns_that_were_drawn_line_by_line():
    left = [
        "You must tell us about any",
        "change in your income or in",
        "the people who live with you",
        "within one month of it.",
    ]
    right = [
        "If you do not tell us then",
        "we may pay you too much and",
        "you will have to pay it back",
        "out of your later payments.",
    ]
    page = drawn(
        *(
            each
            for line, pair in enumerate(zip(left, right, strict=True))
            for each in zip((60, 300), (line, line), pair, strict=True)
        )
    )
    assert text_of(page) == f"{' '.join(left)}\n\n{' '.join(right)}\n"


def test_figures_stay_with_their_labels_when_drawn_after_them():
    labels, figures = ["Rent", "Water", "Total"], ["£400.00", "£20.50", "£420.50"]
    page = drawn(
        *((left, line, text) for left, texts in ((60, labels), (300, figures)) for line, text in enumerate(texts))
    )
    assert text_of(page) == "Rent | £400.00\nWater | £20.50\nTotal | £420.50\n"


def test_a_cell_of_two_paragraphs_stays_in_its_row():
    page = drawn((60, 0, "Rent."), (60, 2, "Paid weekly."), (300, 0, "£400"), (60, 4, "Water."), (300, 4, "£20"))
    assert text_of(page) == "Rent. Paid weekly. | £400\nWater. | £20\n"


def test_a_number_at_the_start_of_a_wrapped_line_is_no_list():
    lines = ["The amount that you have to pay each month is worked out as set out in section", "12. It can change."]
    assert text_of(drawn(*((60, index, line) for index, line in enumerate(lines)))) == " ".join(lines) + "\n"


def test_a_sentence_runs_on_into_a_name_though_its_line_stops_short():
    lines = [
        "Health care workers and patients can tell us of a side effect of these medicines, or of any other, and we",
        "will ask them to give the details of the medicine and its maker to",
        "MedWatch within 14 days.",
    ]
    assert text_of(drawn(*((40, index, line) for index, line in enumerate(lines)))) == " ".join(lines) + "\n"


def test_an_asterisk_that_answers_one_in_the_text_is_kept():
    text = text_of(drawn((60, 0, "You must pay the fee.*"), (60, 3, "* Children do not pay.")))
    assert text == "You must pay the fee.*\n\n* Children do not pay.\n"


def test_what_was_typed_into_a_form_is_read():
    field = "/Annots[<</Subtype/Widget/FT/Tx/V(1,250.00)/Rect[300 696 400 712]>>]"
    assert text_of(drawn((60, 0, "Amount claimed")), more=field) == "Amount claimed | 1,250.00\n"


def test_a_scanned_page_among_others_is_named():
    assert "could not read page 2" in text_of(drawn((60, 0, "You must pay.")), PICTURE)


def test_word_reads_as_it_prints():
    changed = f"<w:del><w:r><w:delText>£90</w:delText></w:r></w:del><w:ins>{run('£70')}</w:ins>"
    field = f"<w:r><w:instrText>MERGEFIELD Date</w:instrText></w:r>{run(' by 5 May.')}{run('Draft', '<w:vanish/>')}"
    control = f"<w:sdt><w:sdtContent><w:p>{run('Keep &lt;this&gt; letter.')}</w:p></w:sdtContent></w:sdt>"
    box = f"<w:p><w:r><w:pict><w:txbxContent><w:p>{run('Call 0300 200.')}</w:p></w:txbxContent></w:pict></w:r></w:p>"
    document = open_document(word(f"<w:p>{run('Pay ')}{changed}{field}</w:p>{control}{box}"))
    assert document.source == "Pay £70 by 5 May.\n\nKeep <this> letter.\n\nCall 0300 200.\n"
    assert "&lt;this&gt;" in document.html()


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.pdf", lambda: (FILES / "locked.pdf").read_bytes(), "locked with a password. Open it"),
        ("a.pdf", lambda: pdf(PICTURE + drawn((60, 0, "Scanned 3 May"))), "scan or a photo.*paste the text"),
        ("a.pdf", lambda: (FILES / "writer.pdf").read_bytes()[:20_000], "PDF is damaged.*Download it again"),
        ("a.pdf", lambda: b"<html>Sign in</html>", "named .pdf"),
        ("a.docx", lambda: (FILES / "writer.docx").read_bytes()[:4000], "Word file is damaged"),
        ("a.docx", lambda: word(""), "no text"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.odt", lambda: zipped("content.xml", ""), "not a Word document"),
        ("a.jpg", lambda: b"\xff\xd8\xff\xe0", "picture"),
    ],
)
def test_a_file_that_cannot_be_read_gets_advice(name, data, advice):
    with pytest.raises(InputError, match=advice):
        open_document(data(), name)


def test_limits():
    with pytest.raises(TooLarge, match="100 pages"):
        open_document(pdf(*[""] * (limits.MAX_PAGES + 1)))
    blank = " " * (limits.MAX_UNPACKED_BYTES + 1)
    with pytest.raises(TooLarge, match="unpacked"):
        strips.sheets(pdf(blank, packed=True))
    with pytest.raises(TooLarge, match="unpacked"):
        open_document(zipped("word/document.xml", blank))


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(range(20, 500, 80)),
            st.integers(0, 12),
            st.sampled_from(["{}", "{}.", "pay £{} now", "• {}"]),
        ),
        min_size=1,
        max_size=14,
        unique_by=lambda each: each[:2],
    )
)
def test_no_arrangement_loses_a_number(placed):
    text = text_of(drawn(*((left, line, form.format(7001 + index)) for index, (left, line, form) in enumerate(placed))))
    assert all(text.count(str(7001 + index)) == 1 for index in range(len(placed)))
