"""Every connection here is to a loopback server that the test starts."""

import gzip
import random
import socket
import ssl
import sys
import time
from ipaddress import ip_network

import pytest
import trustme

from plainly.core.errors import InputError
from plainly.core.limits import MAX_BYTES
from plainly.sites.addresses import Refused, may_connect
from plainly.sites.fetcher import Fetcher, Gone, Unavailable
from support.sites import serving, sitemap

ALLOWED = [ip_network("127.0.0.1")]


@pytest.fixture
def fetcher(website):
    return Fetcher([website.url], ALLOWED)


def redirect(location):
    return 302, {"Location": location}, ""


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "224.0.0.1"),
        *("192.0.0.8", "255.255.255.255", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::ffff:10.0.0.1"),
        *("::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::", "2001::1"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not may_connect(address)


def test_public_and_allowed_addresses():
    assert all(map(may_connect, ("93.184.216.34", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::93.184.216.34")))
    office = [ip_network("10.20.0.0/16")]
    assert [may_connect(each, office) for each in ("10.20.3.4", "::ffff:10.20.3.4", "10.21.0.1")] == [True, True, False]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_a_private_address_is_never_connected_to_by_default(website, host):
    origin = f"http://{host}:{website.server_port}"
    with pytest.raises(Refused, match="PLAINLY_FETCH_NETWORKS"):
        Fetcher([origin]).page(origin)
    assert website.connections == 0


def test_a_redirect_is_checked_for_origin_and_address(website):
    with serving("127.0.0.2") as inner:
        website.pages["/"] = redirect(inner.url)
        with pytest.raises(Refused, match="not one of the site's origins"):
            Fetcher([website.url], [ip_network("127.0.0.0/8")]).page(website.url)
        with pytest.raises(Refused, match="private address"):
            Fetcher([website.url, inner.url], ALLOWED).page(website.url)
        assert inner.connections == 0


def test_a_name_is_checked_at_each_connection(website, monkeypatch):
    look_up, answers = socket.getaddrinfo, iter(["127.0.0.1", "127.0.0.1", "127.0.0.2"])

    def changing(host, *args, **options):
        return look_up(next(answers) if host == "site.test" else host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", changing)
    website.pages["/"] = redirect("/next")
    origin = f"http://site.test:{website.server_port}"
    with serving("127.0.0.2", website.server_port) as inner, pytest.raises(Refused, match="private address"):
        Fetcher([origin], ALLOWED).page(origin)
    assert (website.asked, inner.connections) == (["/robots.txt", "/"], 0)


def test_robots_txt_is_read_once_and_holds_for_redirects(website, fetcher):
    robots = "User-agent: *\nDisallow: /\n\nUser-agent: plainly\nDisallow: /private\nDisallow: /*?print"
    website.pages |= {"/robots.txt": robots, "/old": redirect("/new#top"), "/new": "Hello", "/in": redirect("/private")}
    assert fetcher.page(f"{website.url}/old") == (f"{website.url}/new", "Hello")
    for path in ("/private", "/new?print=1", "/in"):
        with pytest.raises(Refused, match=r"robots\.txt"):
            fetcher.page(website.url + path)
    assert website.asked == ["/robots.txt", "/old", "/new", "/in"]


def test_nothing_is_fetched_while_robots_txt_fails(website, fetcher):
    website.pages |= {"/robots.txt": (503, {}, ""), "/": "Hello"}
    with pytest.raises(Unavailable):
        fetcher.page(website.url)
    assert website.asked == ["/robots.txt"]


def test_robots_txt_is_followed_to_another_origin_but_not_to_a_private_address(website):
    with serving("127.0.0.2") as other:
        other.pages["/rules"] = "User-agent: *\nDisallow: /private"
        website.pages |= {"/robots.txt": redirect(f"{other.url}/rules"), "/": "Hello"}
        with pytest.raises(Refused, match="private address"):
            Fetcher([website.url], ALLOWED).page(website.url)
        assert other.connections == 0
        fetcher = Fetcher([website.url], [*ALLOWED, ip_network("127.0.0.2")])
        assert fetcher.page(website.url)[0].startswith(website.url)
        with pytest.raises(Refused, match=r"robots\.txt"):
            fetcher.page(f"{website.url}/private")


def test_a_robots_txt_that_redirects_for_ever_counts_as_absent(website, fetcher):
    website.pages |= {"/robots.txt": redirect("/robots.txt"), "/": "Hello"}
    assert fetcher.page(website.url)[0].startswith(website.url)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("rest", [b"#" * 700_000, random.Random(0).randbytes(700_000)], ids=["dull", "noisy"])
def test_of_a_large_robots_txt_the_first_whole_lines_count(website, fetcher, pack, rest):
    first = b"User-agent: *\nDisallow: /private\n".ljust(512_000 - len("\nDisallow: /"), b"#")
    website.pages |= {"/robots.txt": pack(first + b"\nDisallow: /late\n" + rest), "/": "Hello"}
    assert fetcher.page(website.url)[0].startswith(website.url)
    with pytest.raises(Refused, match=r"robots\.txt"):
        fetcher.page(f"{website.url}/private")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system's certificates are not in a file")
def test_the_systems_certificates_decide(website, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    accept = website.get_request

    def accept_tls():
        connection, client = accept()
        return tls.wrap_socket(connection, server_side=True), client

    website.get_request = accept_tls
    website.pages["/"] = "Hello"
    origin = website.url.replace("http", "https")
    with pytest.raises(Unavailable, match="CERTIFICATE_VERIFY_FAILED"):
        Fetcher([origin], ALLOWED).page(origin)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    assert Fetcher([origin], ALLOWED).page(origin)[0].startswith(origin)
    misnamed = origin.replace("127.0.0.1", "localhost")
    with pytest.raises(Unavailable, match="mismatch"):
        Fetcher([misnamed], ALLOWED).page(misnamed)


PACKED = gzip.compress(random.Random(0).randbytes(2000).hex().encode())
PROBLEMS = {
    "half a gzip": (PACKED[:1000], Unavailable, "ended early"),
    "a gzip without its checksum": (PACKED[:-4], Unavailable, "ended early"),
    "a gzip with a wrong checksum": (PACKED[:-8] + bytes(8), InputError, "damaged"),
    "shorter than it says": ((200, {"Content-Length": "99"}, "Hello"), Unavailable, "could not be read"),
    "loop": (redirect("/"), Refused, "more than 5 times"),
    "mail": (redirect("mailto:web@example.org"), Refused, "not a plain web address"),
    "large": ("a" * (MAX_BYTES + 1), Refused, "limit"),
    "large when unpacked": ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 2 * MAX_BYTES)), Refused, "limit"),
    "picture": ((200, {"Content-Type": "image/png"}, "PNG"), Refused, "not an HTML page"),
    "damaged PDF": ((200, {"Content-Type": "application/pdf"}, "%PDF-"), InputError, "PDF is damaged"),
    "gone": ((410, {}, ""), Gone, "410"),
    "login": ((401, {}, ""), InputError, "401"),
    "busy": ((429, {}, ""), Unavailable, "429"),
    "no reply": (lambda handler: None, Unavailable, "could not be read"),
}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_problems_are_named(website, fetcher, problem):
    website.pages["/"], error, message = PROBLEMS[problem]
    with pytest.raises(error, match=message):
        fetcher.page(website.url)


def test_a_reply_that_never_ends_is_given_up(website):
    def trickle(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
        while True:
            handler.wfile.write(b"a")
            time.sleep(0.05)

    website.pages["/robots.txt"] = trickle
    with pytest.raises(Unavailable, match=r"within 0\.4 seconds"):
        Fetcher([website.url], ALLOWED, seconds=0.4).page(website.url)


def test_the_declared_encoding_is_used(website, fetcher):
    website.pages["/caf%C3%A9"] = 200, {"Content-Type": "text/html; charset=ISO-8859-1"}, "£10".encode("cp1252")
    assert fetcher.page(f"{website.url}/café")[1] == "£10"


def test_sitemaps(website, fetcher):
    page, other = f"{website.url}/a", f"{website.url}/more.xml.gz"
    website.pages |= {"/index": sitemap([other], index=True), "/more.xml.gz": gzip.compress(sitemap([page]).encode())}
    assert fetcher.sitemap(f"{website.url}/index") == ([], [f" {other} "])
    assert fetcher.sitemap(other) == ([f" {page} "], [])
    website.pages["/parts.gz"] = b"".join(map(gzip.compress, sitemap([page]).encode().partition(b"<loc>")))
    assert fetcher.sitemap(f"{website.url}/parts.gz") == ([f" {page} "], [])
    for wrong in ("<html></html>", "not XML", '<!DOCTYPE urlset [<!ENTITY a "b">]><urlset>&a;</urlset>'):
        website.pages["/wrong"] = wrong
        with pytest.raises(InputError, match="sitemap"):
            fetcher.sitemap(f"{website.url}/wrong")
