"""The last step of a worker's job. Compressing megabytes would otherwise fall to the event loop."""

import gc
import gzip
from collections.abc import Callable

BODY = "<!--body-->"


def zipped(make: Callable[[], bytes]) -> bytes:
    # A report makes hundreds of thousands of tuples and no cycles. Searching them doubles its time.
    gc.disable()
    try:
        return gzip.compress(make(), compresslevel=2, mtime=0)
    finally:
        gc.enable()


def in_shell(shell: str, make: Callable[[], str]) -> bytes:
    return shell.replace(BODY, make(), 1).encode()
