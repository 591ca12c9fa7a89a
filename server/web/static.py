"""Scripts, styles, fonts and quizzes' images, cached for good under addresses that name their content."""

import gzip
from functools import cache

from fastapi import APIRouter, HTTPException, Request, Response

from ..live.channel import digest
from ..quiz import images
from ..settings import ROOT
from ..store import files
from .access import TheHub

FOR_GOOD = "public, max-age=31536000, immutable"
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
"""An SVG that is opened by itself is a document, and must run nothing."""

# Not `mimetypes`: on Windows it reads the registry, which often calls JavaScript text/plain.
_TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
    "png": "image/png",
}

router = APIRouter(include_in_schema=False)


@cache
def static_files() -> dict[str, bytes]:
    folder = ROOT / "static"
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def static_version() -> str:
    """One hash for the whole folder, so that modules can import each other by relative path."""
    return digest(b"".join(name.encode() + data for name, data in static_files().items()))


@cache
def _zipped(path: str) -> bytes:
    return gzip.compress(static_files()[path], mtime=0)


def zipped_response(request: Request, zipped: bytes, media_type: str, caching: str) -> Response:
    """Sends what is kept gzipped."""
    headers = {"cache-control": caching, "vary": "Accept-Encoding"}
    if media_type == "image/svg+xml":
        headers["content-security-policy"] = PICTURE_POLICY
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(zipped), headers=headers, media_type=media_type)
    return Response(zipped, headers=headers | {"content-encoding": "gzip"}, media_type=media_type)


@router.get("/static/{version}/{path:path}", response_class=Response)
async def static(request: Request, version: str, path: str) -> Response:
    if path not in static_files():
        raise HTTPException(404)
    # A page that stayed open through an upgrade still asks under the old hash.
    caching = FOR_GOOD if version == static_version() else "no-store"
    return zipped_response(request, _zipped(path), _TYPES.get(path.rpartition(".")[2], "text/plain"), caching)


@router.get("/media/{hash}", response_class=Response)
async def media(hub: TheHub, hash: str) -> Response:
    """The hash cannot be guessed, so an image is as private as the text that holds its address."""
    data = await hub.database.read(files.get, hash)
    try:
        media_type = images.media_type(data)
    except images.BadImage:
        raise HTTPException(404) from None
    headers = {"cache-control": FOR_GOOD, "content-security-policy": PICTURE_POLICY}
    return Response(data, headers=headers, media_type=media_type)
