import pytest

from plainly.core import limits
from plainly.core.errors import InputError, TooLarge
from plainly.formats import files, opening
from plainly.formats.markup import HtmlDocument
from plainly.formats.plaintext import TextDocument

TEXT = "The council’s fee is £5 at the café."


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data)
        return str(tmp_path / name)

    return save


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TEXT.encode()),
        ("a.txt", TEXT.encode("cp1252")),
        ("a.html", f"<p>{TEXT}".encode()),
        ("a.html", f"<p>{TEXT}".encode("cp1252")),
        ("a.html", f"<meta charset=klingon><p>{TEXT}".encode()),
        ("a.html", f"<!-- <meta charset=iso-8859-1> --><meta charset=utf-8><p>{TEXT}".encode()),
        ("a.html", b"<meta charset=utf-8><!-- \xa9 --><p>" + TEXT.encode()),
        ("a.txt", TEXT.encode("utf-8-sig")),
        ("a.txt", f"{TEXT}\r\n".encode("utf-16")),
        ("a.txt", f"\ufeff{TEXT}".encode("utf-16-be")),
        ("a.html", f"<meta charset=iso-8859-1><p>{TEXT}".encode("cp1252")),
        ("a.html", f"<meta charset=iso-8859-1><p>{TEXT}".encode("utf-16")),
        ("a.html", f"<meta charset=utf-16><p>{TEXT}".encode()),
        ("page", f'<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">{TEXT}'.encode("cp1252")),
    ],
)
def test_files_as_people_save_them(saved, name, data):
    assert [block.text for block in opening.read_document(saved(name, data)).blocks] == [TEXT]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("No mark".encode("utf-16-le"), "UTF-16"),
        ("Wide".encode("utf-32"), "Save it as UTF-8"),
        (b"{\\rtf1", "RTF"),
    ],
)
def test_the_cause_is_named(saved, data, cause):
    with pytest.raises(InputError, match=cause):
        opening.read_document(saved("file", data))


def test_missing_and_huge_files(saved, tmp_path):
    with pytest.raises(InputError, match="No such file"):
        opening.read_document(tmp_path / "absent.txt")
    with pytest.raises(TooLarge, match="bytes"):
        opening.read_document(saved("big.txt", b" " * (limits.MAX_BYTES + 1)))


def test_format_and_encoding_can_be_given(saved):
    path = saved("a.txt", f"<b>{TEXT}</b>".encode("cp1252"))
    assert isinstance(opening.read_document(path, encoding="windows-1252"), TextDocument)
    assert isinstance(opening.read_document(path, "html", "windows-1252"), HtmlDocument)


def test_html_is_written_in_the_encoding_it_declares():
    assert files.encode("<meta charset=latin1>£5 →", html=True) == b"<meta charset=latin1>\xa35 &#8594;"


def test_profile_files(saved):
    as_json = files.read_profile(saved("me.json", '{"base": "dyslexia", "known": ["café"]}'.encode("utf-16")))
    as_toml = files.read_profile(saved("me.toml", 'base = "dyslexia"\r\nknown = ["café"]\r\n'.encode("utf-8-sig")))
    assert as_json == as_toml
    assert (as_json.name, as_json.known) == ("dyslexia", ("café",))
    with pytest.raises(InputError, match=r"bad\.json.*line 1"):
        files.read_profile(saved("bad.json", b"{base}"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["term,replacement\r\ncafé,£5\r\n", "£5"])
def test_csv_as_excel_saves_it(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_a_byte_that_windows_1252_lacks_costs_only_itself():
    assert files.decode(b"\xa35 \x81 \x92") == "£5 \ufffd ’"


def test_a_wrong_encoding_is_named():
    with pytest.raises(InputError, match="klingon"):
        files.decode(b"text", "klingon")
    with pytest.raises(InputError, match=r"not valid utf-8 text \(line 2\)"):
        files.decode(b"Fee\n\xa35", "utf-8")


def test_a_markdown_file_is_known_by_its_name(saved):
    data = b"Run this:\n\n    Obtain the file.\n"
    assert [len(opening.read_document(saved(name, data)).blocks) for name in ("a.md", "a.txt")] == [1, 2]
