"""How a command reaches the server that is running on its data directory.

Only the server writes to the database while it runs. At each start it leaves its address and a new secret in
a file that only its user can read, and whoever shows that secret acts as the owner.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .installation import fail

if TYPE_CHECKING:
    import httpx

_FILE = "running.json"


@contextmanager
def announced(data: Path, url: str, secret: str) -> Iterator[None]:
    # A temporary file is private from the moment that it exists.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=data, delete=False) as draft:
        json.dump({"url": url, "secret": secret}, draft)
    path = Path(draft.name).replace(data / _FILE)
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def owner_client(data: Path) -> "httpx.Client | None":
    """A client that acts as the owner on the running server, or None if none is running."""
    try:
        note = json.loads((data / _FILE).read_text(encoding="utf-8"))
    except (FileNotFoundError, NotADirectoryError, ValueError):  # A power cut can leave it empty.
        return None
    except OSError as error:
        fail(f"Cannot read {data / _FILE}: {error.strerror}. Run this as the server's user.")
    import httpx

    headers = {"Authorization": f"Bearer {note['secret']}"}
    # The server speaks plain HTTP on this machine: no proxy applies, and no certificates need loading.
    client = httpx.Client(base_url=note["url"], headers=headers, timeout=60, trust_env=False, verify=False)
    try:
        # A killed server leaves its file behind.
        if client.get("/api/account").status_code in (200, 503):
            return client
    except httpx.TransportError:
        pass
    client.close()
    return None


def reply(response: "httpx.Response") -> Any:
    """The reply's JSON. A refusal ends the command with the server's reason."""
    if response.headers.get("content-type") != "application/json":
        fail(f"The server failed (error {response.status_code}).")
    if not response.is_success:
        fail(response.json()["detail"])
    return response.json()
