"""Fetching a site's pages: only from its origins, as robots.txt allows, and within limits."""

import gzip
import io
import ssl
import time
import zlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from urllib.parse import urljoin

import httpcore
import httpx
import truststore
from defusedxml import DefusedXmlException, ElementTree
from protego import Protego
from werkzeug.http import parse_options_header

from plainly import __version__
from plainly.core.errors import InputError, PlainlyError
from plainly.core.limits import MAX_BYTES, MAX_FILE_BYTES
from plainly.sites.addresses import GuardedNetwork, Networks, Refused
from plainly.sites.reading import html_of
from plainly.sites.text import origin_of, web_url

AGENT = "Plainly"
MAX_REDIRECTS = 5
MAX_SITEMAP_BYTES = 20_000_000
_MAX_ROBOTS_BYTES = 512_000
_LONGEST_CRAWL_DELAY = 30
_REDIRECTS = (301, 302, 303, 307, 308)
_HTML = ("text/html", "application/xhtml+xml")
_FILES = ("application/pdf", "application/vnd.openxmlformats-officedocument.wordprocessingml.document")
_GZIP = b"\x1f\x8b"


class Unavailable(PlainlyError):
    """Worth another try."""


class Gone(Refused):
    pass


@dataclass(frozen=True)
class _Wanted:
    limit: int
    page: bool = False
    robots: bool = False
    """RFC 9309: it may redirect to any origin, and of a large one the first part counts."""


@dataclass(frozen=True)
class _Reply:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes


class Fetcher:
    """For one job, on one thread. It reads each origin's robots.txt once."""

    def __init__(self, origins: Collection[str], allowed: Networks = (), seconds: float = 30) -> None:
        self._origins, self._allowed, self._seconds = origins, allowed, seconds
        self._robots: dict[str, Protego] = {}
        self._next_at = 0.0
        self._tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def page(self, address: str) -> tuple[str, str]:
        """The address that the page turned out to have, and its HTML. A PDF or a Word file is turned into HTML."""
        reply = self._get(address, _Wanted(MAX_BYTES, page=True))
        charset = parse_options_header(reply.headers.get("Content-Type"))[1].get("charset")
        return str(reply.url), html_of(reply.body, "The page", charset)

    def sitemap(self, address: str) -> tuple[list[str], list[str]]:
        """The pages that a sitemap lists, and the other sitemaps."""
        body = self._get(address, _Wanted(MAX_SITEMAP_BYTES)).body
        try:
            root = ElementTree.fromstring(body.lstrip(), forbid_dtd=True)
        except (ElementTree.ParseError, DefusedXmlException, ValueError, LookupError):
            raise InputError("The sitemap is not XML, or it has a DTD.") from None
        if root.tag.rpartition("}")[2] not in ("urlset", "sitemapindex"):
            raise InputError("This is not a sitemap: it has no <urlset> or <sitemapindex>.")
        pages, others = (root.iterfind(f"{{*}}{kind}/{{*}}loc") for kind in ("url", "sitemap"))
        return [each.text or "" for each in pages], [each.text or "" for each in others]

    def _get(self, address: str, wanted: _Wanted) -> _Reply:
        reply = self._follow(web_url(address), wanted)
        if reply.status != 200:
            problem = Gone if reply.status in (404, 410) else InputError
            raise problem(f"The site answered with status {reply.status}.")
        return reply

    def _follow(self, url: httpx.URL, wanted: _Wanted) -> _Reply:
        seconds = self._seconds
        for _ in range(MAX_REDIRECTS + 1):
            if not wanted.robots:
                if origin_of(url) not in self._origins:
                    raise Refused(f"{origin_of(url)} is not one of the site's origins.")
                self._obey_robots(url)
            deadline = time.monotonic() + seconds
            reply = self._request(url, wanted, deadline)
            seconds = deadline - time.monotonic()
            if reply.status == 429 or reply.status >= 500:
                raise Unavailable(f"The site answered with status {reply.status} for {url.path[:100]}.")
            if reply.status not in _REDIRECTS or "Location" not in reply.headers:
                return reply
            try:
                url = web_url(urljoin(str(url), reply.headers["Location"]))
            except ValueError:
                raise Refused("The page redirects to something that is not a plain web address.") from None
        if wanted.robots:
            return reply  # with no body: the site counts as having no robots.txt
        raise Refused(f"The page redirects more than {MAX_REDIRECTS} times.")

    def _obey_robots(self, url: httpx.URL) -> None:
        if (origin := origin_of(url)) not in self._robots:
            reply = self._follow(web_url(f"{origin}/robots.txt"), _Wanted(_MAX_ROBOTS_BYTES, robots=True))
            self._robots[origin] = Protego.parse(reply.body.decode("utf-8-sig", "replace"))
        rules = self._robots[origin]
        if not rules.can_fetch(str(url), AGENT):
            raise Refused("robots.txt does not allow this page.")
        time.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + min(rules.crawl_delay(AGENT) or 0, _LONGEST_CRAWL_DELAY)

    def _request(self, url: httpx.URL, wanted: _Wanted, deadline: float) -> _Reply:
        """Every request has a connection of its own, so each is checked. Only a 200's body is read."""
        sent = {"Host": url.netloc.decode(), "User-Agent": f"{AGENT}/{__version__}", "Accept-Encoding": "gzip"}
        network = GuardedNetwork(self._allowed, deadline)
        try:
            with (
                httpcore.ConnectionPool(self._tls, network_backend=network) as pool,
                pool.stream("GET", str(url), headers=list(sent.items())) as response,
            ):
                headers, body = httpx.Headers(response.headers), bytearray()
                if response.status == 200:
                    wanted = replace(wanted, limit=_page_limit(url, headers)) if wanted.page else wanted
                    for chunk in response.iter_stream():
                        body += chunk
                        if len(body) > wanted.limit:
                            break
        except httpcore.TimeoutException:
            raise Unavailable(f"The site did not answer in full within {self._seconds:g} seconds.") from None
        except (httpcore.NetworkError, httpcore.ProtocolError) as error:
            raise Unavailable(f"The site could not be read: {str(error)[:200]}.") from None
        return _Reply(url, response.status, headers, _content(bytes(body), url, wanted))


def _page_limit(url: httpx.URL, headers: httpx.Headers) -> int:
    kind = parse_options_header(headers.get("Content-Type"))[0].lower()
    if kind in _FILES or (kind == "application/octet-stream" and url.path.lower().endswith((".pdf", ".docx"))):
        return MAX_FILE_BYTES
    if kind not in _HTML:
        raise Refused("This is not an HTML page, a PDF or a Word file.")
    return MAX_BYTES


def _content(body: bytes, url: httpx.URL, wanted: _Wanted) -> bytes:
    cut = len(body) > wanted.limit
    for _ in range(2):  # a sitemap.xml.gz may be compressed again on its way
        if body.startswith(_GZIP) and (wanted.robots or not cut):
            body = _unpacked(body, wanted.limit + 1, cut)
            cut = cut or len(body) > wanted.limit
    if not cut:
        return body
    if wanted.robots:
        return body[: max(body.rfind(end, 0, wanted.limit) for end in b"\r\n") + 1]  # half a rule says something else
    raise Refused(f"{url.path[:100]} has more than {wanted.limit:,} bytes, which is the limit.")


def _unpacked(packed: bytes, most: int, cut: bool) -> bytes:
    """Stops once it has `most` bytes. `cut` says that we stopped reading, so the end is known to be missing."""
    body, file = bytearray(), gzip.GzipFile(fileobj=io.BytesIO(packed))
    try:
        while len(body) < most and (piece := file.read1()):
            body += piece
    except EOFError:
        if not cut:
            raise Unavailable("The site's reply ended early.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise InputError("The reply's compression is damaged.") from None
    return bytes(body)
