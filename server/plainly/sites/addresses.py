"""Connections that reach only addresses that jobs may fetch from, and that end by a deadline."""

import socket
import time
from collections.abc import Collection
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

import httpcore

from plainly.core.errors import PlainlyError

Networks = Collection[IPv4Network | IPv6Network]

_PUBLIC_V6 = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
_PROTOCOL_USE = IPv4Network("192.0.0.0/24")  # older Pythons call most of it global
_CONNECT_SECONDS = 10


class Refused(PlainlyError):
    """A page that a job must not, or cannot, read. Trying again would not help."""


def may_connect(address: str, allowed: Networks = ()) -> bool:
    """True for a public address, and for one in the operator's `allowed` networks."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        # These forms lead to the IPv4 address inside them.
        ip = ip.ipv4_mapped or ip.sixtofour or (IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip)
    if any(ip in network for network in allowed):
        return True
    in_use = ip in _PUBLIC_V6 if ip.version == 6 else ip not in _PROTOCOL_USE
    return in_use and ip.is_global and not ip.is_multicast


class GuardedNetwork(httpcore.SyncBackend):
    """Looks a name up once and connects to the very address that it checked, so no second answer can differ."""

    def __init__(self, allowed: Networks, deadline: float) -> None:
        self._allowed, self._deadline = allowed, deadline

    def connect_tcp(self, host: str, port: int, *args: Any, **options: Any) -> httpcore.NetworkStream:
        try:
            found = [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        except (OSError, UnicodeError):
            raise httpcore.ConnectError("its name was not found") from None
        failure: Exception = Refused(
            f"{host} has a private address. The operator can allow it: PLAINLY_FETCH_NETWORKS."
        )
        for address in found:
            if may_connect(address, self._allowed):
                try:
                    stream = super().connect_tcp(address, port, min(_left(self._deadline), _CONNECT_SECONDS))
                except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                    failure = error
                else:
                    return _TimedStream(stream, self._deadline)
        raise failure


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise httpcore.ReadTimeout
    return seconds


class _TimedStream(httpcore.NetworkStream):
    """A timeout for each read would let a server that sends a byte at a time hold a worker for ever."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: float) -> None:
        self._stream, self._deadline = stream, deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _left(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _left(self._deadline))

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self, ssl_context: Any, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        return _TimedStream(self._stream.start_tls(ssl_context, server_hostname, _left(self._deadline)), self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
