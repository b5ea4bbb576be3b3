"""Text and addresses as they are stored."""

import hashlib
import re
from typing import Annotated

import httpx
from pydantic import AfterValidator

from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.english.quotes import STRAIGHT_QUOTES

MAX_URL_LENGTH = 2000

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_HOST = re.compile(rb"[a-z0-9._:-]+")


def one_line(text: str) -> str:
    """White space collapsed as the pipeline collapses it, and nothing that a database or terminal cannot take."""
    return _CONTROL.sub("\ufffd", Reading(text).text.strip())


Line = Annotated[str, AfterValidator(one_line)]


def folded(text: str) -> str:
    """Without what a keyboard and a web page may write differently: capitals and the style of quote marks."""
    return text.translate(STRAIGHT_QUOTES).lower()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def web_url(address: str) -> httpx.URL:
    """An http or https address in its one normal form, without a fragment."""
    problem = InputError(f"“{one_line(address[:80])}” is not a web address such as https://www.example.org.")
    try:
        url = httpx.URL(address.strip()).copy_with(fragment=None)
    except (httpx.InvalidURL, ValueError):
        raise problem from None
    if url.scheme not in ("http", "https") or not _HOST.fullmatch(url.raw_host) or not 0 < (url.port or 1) < 65536:
        raise problem
    if url.userinfo:
        raise InputError("A web address must not hold a user name or password.")
    if len(str(url)) > MAX_URL_LENGTH:
        raise InputError(f"A web address may have at most {MAX_URL_LENGTH:,} characters.")
    return url.copy_with(raw_path=url.raw_path)


def origin_of(url: httpx.URL) -> str:
    """As a browser writes it in the Origin header."""
    return f"{url.scheme}://{url.netloc.decode()}"


def parse_origin(address: str) -> str:
    url = web_url(address)
    if url.raw_path != b"/":
        raise InputError(f"An origin has no path. Use {origin_of(url)}.")
    return origin_of(url)
