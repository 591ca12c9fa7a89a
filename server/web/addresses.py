"""The address that students type."""

from ipaddress import ip_address

import ifaddr
import segno
from starlette.requests import HTTPConnection

from ..settings import Settings
from .access import hub_of

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtual",
    "tun",
    "tailscale",
    "bridge",
)
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to reach phones first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    usable = [
        one for one in found if not (ip_address(one[1]).is_loopback or ip_address(one[1]).is_link_local)
    ]
    return [address for _, address in sorted(usable, key=lambda one: one[0])]


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}"


def local_url(settings: Settings) -> str:
    """Where a program on this machine finds the server."""
    return _url(_LOOPBACK.get(settings.host, settings.host), settings.port)


def signin_url(settings: Settings) -> str:
    """For somebody at the server's own terminal."""
    return f"{settings.public_url or local_url(settings)}/signin"


def join_urls(settings: Settings) -> list[str]:
    if settings.public_url:
        return [settings.public_url]
    hosts = lan_addresses() if settings.host == "0.0.0.0" else []
    return [_url(host, settings.port) for host in hosts] or [local_url(settings)]


def site_url(connection: HTTPConnection) -> str:
    """The address by which the lecturer came, unless no other device could use it."""
    settings = hub_of(connection).services.settings
    if settings.public_url or connection.url.hostname in ("localhost", "127.0.0.1", "::1"):
        return join_urls(settings)[0]
    return f"{connection.url.scheme}://{connection.url.netloc}"


def qr_code(url: str) -> str:
    """As a data URL."""
    code: str = segno.make(url, error="m", micro=False).svg_data_uri(border=3, light="white", omitsize=True)
    return code
