"""Fetching a site's pages: only from its origins, as robots.txt allows, and within limits."""

import ssl
import time
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from urllib.parse import urljoin

import httpcore
import httpx
from defusedxml import DefusedXmlException, ElementTree
from protego import Protego
from werkzeug.http import parse_options_header

from plainly import __version__
from plainly.core.errors import InputError, PlainlyError
from plainly.core.limits import MAX_BYTES
from plainly.formats.files import decode
from plainly.sites.addresses import GuardedNetwork, Networks, Refused
from plainly.sites.text import origin_of, web_url

AGENT = "Plainly"
MAX_REDIRECTS = 5
MAX_SITEMAP_BYTES = 20_000_000
_MAX_ROBOTS_BYTES = 512_000
_LONGEST_CRAWL_DELAY = 30
_REDIRECTS = (301, 302, 303, 307, 308)
_HTML = ("text/html", "application/xhtml+xml")
_GZIP = b"\x1f\x8b"

_tls = cache(ssl.create_default_context)


class Unavailable(PlainlyError):
    """Worth another try."""


class Gone(Refused):
    pass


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

    def page(self, address: str) -> tuple[str, str]:
        """The address that the page turned out to have, and its HTML."""
        reply = self._get(address, MAX_BYTES, html=True)
        charset = parse_options_header(reply.headers.get("Content-Type"))[1].get("charset")
        return str(reply.url), decode(reply.body, charset, html=True, name="The page")

    def sitemap(self, address: str) -> tuple[list[str], list[str]]:
        """The pages that a sitemap lists, and the other sitemaps."""
        body = self._get(address, MAX_SITEMAP_BYTES).body
        try:
            root = ElementTree.fromstring(body.lstrip(), forbid_dtd=True)
        except (ElementTree.ParseError, DefusedXmlException, ValueError, LookupError):
            raise InputError("The sitemap is not XML, or it has a DTD.") from None
        if root.tag.rpartition("}")[2] not in ("urlset", "sitemapindex"):
            raise InputError("This is not a sitemap: it has no <urlset> or <sitemapindex>.")
        pages, others = (root.iterfind(f"{{*}}{kind}/{{*}}loc") for kind in ("url", "sitemap"))
        return [each.text or "" for each in pages], [each.text or "" for each in others]

    def _get(self, address: str, limit: int, *, html: bool = False) -> _Reply:
        reply = self._follow(web_url(address), limit, html=html, polite=True)
        if reply.status != 200:
            problem = Gone if reply.status in (404, 410) else InputError
            raise problem(f"The site answered with status {reply.status}.")
        return reply

    def _follow(self, url: httpx.URL, limit: int, *, html: bool = False, polite: bool) -> _Reply:
        seconds = self._seconds
        for _ in range(MAX_REDIRECTS + 1):
            if origin_of(url) not in self._origins:
                raise Refused(f"{origin_of(url)} is not one of the site's origins.")
            if polite:
                self._obey_robots(url)
            deadline = time.monotonic() + seconds
            reply = self._request(url, limit, html, deadline)
            seconds = deadline - time.monotonic()
            if reply.status == 429 or reply.status >= 500:
                raise Unavailable(f"The site answered with status {reply.status} for {url.path[:100]}.")
            if reply.status not in _REDIRECTS or "Location" not in reply.headers:
                return reply
            try:
                url = web_url(urljoin(str(url), reply.headers["Location"]))
            except ValueError:
                raise Refused("The page redirects to something that is not a plain web address.") from None
        raise Refused(f"The page redirects more than {MAX_REDIRECTS} times.")

    def _obey_robots(self, url: httpx.URL) -> None:
        if (origin := origin_of(url)) not in self._robots:
            reply = self._follow(web_url(f"{origin}/robots.txt"), _MAX_ROBOTS_BYTES, polite=False)
            self._robots[origin] = Protego.parse(reply.body.decode("utf-8-sig", "replace"))
        rules = self._robots[origin]
        if not rules.can_fetch(str(url), AGENT):
            raise Refused("robots.txt does not allow this page.")
        time.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + min(rules.crawl_delay(AGENT) or 0, _LONGEST_CRAWL_DELAY)

    def _request(self, url: httpx.URL, limit: int, html: bool, deadline: float) -> _Reply:
        """Every request has a connection of its own, so each is checked. Only a 200's body is read."""
        sent = {"Host": url.netloc.decode(), "User-Agent": f"{AGENT}/{__version__}", "Accept-Encoding": "gzip"}
        network = GuardedNetwork(self._allowed, deadline)
        try:
            with (
                httpcore.ConnectionPool(_tls(), network_backend=network) as pool,
                pool.stream("GET", str(url), headers=list(sent.items())) as response,
            ):
                headers, body = httpx.Headers(response.headers), bytearray()
                if response.status == 200:
                    if html and parse_options_header(headers.get("Content-Type"))[0].lower() not in _HTML:
                        raise Refused("This is not an HTML page.")
                    for chunk in response.iter_stream():
                        body += chunk
                        _check_size(body, url, limit)
        except httpcore.TimeoutException:
            raise Unavailable(f"The site did not answer in full within {self._seconds:g} seconds.") from None
        except (httpcore.NetworkError, httpcore.ProtocolError) as error:
            raise Unavailable(f"The site could not be read: {str(error)[:200]}.") from None
        return _Reply(url, response.status, headers, _unpacked(bytes(body), url, limit))


def _check_size(body: bytes | bytearray, url: httpx.URL, limit: int) -> None:
    if len(body) > limit:
        raise Refused(f"{url.path[:100]} has more than {limit:,} bytes, which is the limit.")


def _unpacked(body: bytes, url: httpx.URL, limit: int) -> bytes:
    """Twice, for a sitemap.xml.gz that was compressed again on its way."""
    for _ in range(2):
        if body.startswith(_GZIP):
            try:
                body = zlib.decompressobj(wbits=31).decompress(body, limit + 1)
            except zlib.error:
                raise InputError("The reply's compression is damaged.") from None
            _check_size(body, url, limit)
    return body
