"""Addresses and room codes as people write them: docs/protocol.md."""

import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

DEFAULT_PORT = 19760


class Address(NamedTuple):
    host: str
    port: int
    room: str
    key: str


def read_base32(text: str) -> str:
    return "".join(text.split()).upper().replace("0", "O").replace("8", "B")


def parse_address(text: str) -> Address:
    """Takes a host, with or without a port, an invite or a web link, which may be in a sentence."""
    words = [word.lstrip("\"'`<(“‘").rstrip("\"'`>)”’.,;!?")
             for word in unicodedata.normalize("NFKC", text).split()]
    link = " ".join({word for word in words if "://" in word} or words)
    if "://" not in link:
        is_bare_ipv6 = link.count(":") > 1 and "[" not in link
        link = f"//[{link}]" if is_bare_ipv6 else f"//{link}"
    try:
        parts = urlsplit(link)
        if not parts.hostname or " " in link or parts.port == 0:
            raise ValueError("give one such as localhost:19760")
        return Address(parts.hostname, parts.port or DEFAULT_PORT,
                       read_base32(parts.path.strip("/")), read_base32(parts.fragment))
    except ValueError as error:
        raise ValueError(f"{text!r} is not a server's address: {error}") from None


def format_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
