"""Packs a page into one HTML file that needs no server, with the same styles and modules as the site.

Modules become data: URLs. Those cannot import by relative path, so each such import is renamed to
an entry of an import map.
"""

import gzip
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from hashlib import sha256

import orjson

from ..kinds import Json
from ..quiz import images
from ..settings import ROOT
from .filters import render

_STATIC = ROOT / "static"
_STAND_INS = {"lib/load.js": "lib/load-offline.js"}
_IMPORT = re.compile(r"""(\bfrom |\bimport |\bimport\()(["`])(\.\.?/[^"`]+)\2""")
_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)
"""JSDoc, whose `import("...")` names a type and loads nothing."""
_CSS_IMPORT = re.compile(r'@import "([\w-]+)\.css";')
_CSS_URL = re.compile(r'url\("\.\./([^"]+)"\)')
_MEDIA = re.compile(r'(?<=src=\\")media/([0-9a-f]{64})')
_TYPES = {"svg": "image/svg+xml", "woff2": "font/woff2"}


def data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def figure_url(zipped_svg: bytes) -> str:
    return data_url(gzip.decompress(zipped_svg), _TYPES["svg"])


def with_images(view: Json, contents: Mapping[str, bytes]) -> Json:
    """A view of the lecturer's texts, with the quiz's images inside it. `contents` is by hash."""

    def inlined(match: re.Match[str]) -> str:
        data = contents.get(match[1])
        return data_url(data, images.media_type(data)) if data else match[0]

    return orjson.loads(_MEDIA.sub(inlined, orjson.dumps(view).decode()))


def pack(title: str, body: str, *, styles: Iterable[str], script: str, lazy: Iterable[str] = ()) -> str:
    """`styles` names files of static/css. `script` and `lazy` are paths under static/js.

    What these import by a fixed path is found. `lazy` lists what they import by a computed one,
    such as a kind's chart.
    """
    imports = orjson.dumps({"imports": _modules([script, *lazy])}).decode()
    css = "\n".join(map(_sheet, styles))

    def inlined(match: re.Match[str]) -> str:
        suffix = match[1].rpartition(".")[2]
        wanted = suffix != "woff2" or "<math" in body or "u003cmath" in body
        return f'url("{data_url((_STATIC / match[1]).read_bytes() if wanted else b"", _TYPES[suffix])}")'

    return render(
        "offline.html",
        title=title,
        body=body,
        css=_CSS_URL.sub(inlined, css),
        imports=imports,
        imports_hash=f"sha256-{b64encode(sha256(imports.encode()).digest()).decode()}",
        start=data_url(f'import "showhands/{script}";'.encode(), "text/javascript"),
    )


def _sheet(name: str) -> str:
    source = (_STATIC / "css" / f"{name}.css").read_text(encoding="utf-8")
    return _CSS_IMPORT.sub(lambda match: _sheet(match[1]), source)


def _modules(wanted: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    while wanted:
        path = wanted.pop()
        if f"showhands/{path}" not in found:
            source, imported = _renamed(path)
            found[f"showhands/{path}"] = data_url(source.encode(), "text/javascript")
            wanted += [other for other in imported if "${" not in other]
    return found


def _renamed(path: str) -> tuple[str, list[str]]:
    """A module's source with its imports renamed, and their paths."""
    imported = []

    def rename(match: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), match[3])))
        return f"{match[1]}{match[2]}showhands/{imported[-1]}{match[2]}"

    source = (_STATIC / "js" / _STAND_INS.get(path, path)).read_text(encoding="utf-8")
    return _IMPORT.sub(rename, _COMMENT.sub("", source)), imported
