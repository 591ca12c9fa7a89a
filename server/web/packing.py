"""The last step of a worker's job. Compressing megabytes would otherwise fall to the event loop."""

import gzip
from collections.abc import Callable

BODY = "<!--body-->"


def zipped(make: Callable[[], bytes]) -> bytes:
    return gzip.compress(make(), compresslevel=2, mtime=0)


def in_shell(shell: str, make: Callable[[], str]) -> bytes:
    return shell.replace(BODY, make(), 1).encode()
