"""The one place that decides whether bytes are an image that may be stored and shown."""

import io
import re
import warnings
from xml.etree import ElementTree

from defusedxml import ElementTree as SafeXml
from PIL import Image, ImageOps

from .limits import MAX_IMAGE_BYTES, MAX_PIXELS, MAX_SVG_DEPTH

SVG = "image/svg+xml"
SUFFIXES = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
    SVG: ".svg",
}
SHOWN_AS_IS = ("PNG", "JPEG", "GIF", "WEBP")
CONVERTED = ("BMP", "TIFF")
LONGEST_SIDE = 2560
"""A larger image is scaled down, since a whole hall fetches it at once over one Wi-Fi."""

_SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
_DRAWING = re.compile(
    "svg|g|a|switch|defs|symbol|use|title|desc|style|path|rect|circle|ellipse|line|polyline|polygon|text"
    "|tspan|textPath|image|marker|pattern|clipPath|mask|linearGradient|radialGradient|stop|filter|fe[A-Z]\\w+"
)
_INSIDE = r"(?:#|data:(?:image/(?:png|jpeg|gif|webp)|font/|application/(?:x-)?font))"
_OUTSIDE = re.compile(rf"""@import|\\|image-set|url\((?![\s'"]*{_INSIDE})""", re.IGNORECASE)

ElementTree.register_namespace("", _SVG_NAMESPACE[1:-1])
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


class BadImage(ValueError):
    """Bytes that cannot be used as an image. The message is for the author."""


def media_type(data: bytes) -> str:
    """The type to serve an image as, from its header alone."""
    if _is_markup(data):
        return SVG
    with _open(data, SHOWN_AS_IS) as image:
        return "image/jpeg" if image.format == "MPO" else f"image/{image.format}".lower()


def checked(data: bytes) -> bytes:
    """The bytes to store for an image. Checking them again changes nothing."""
    if len(data) > MAX_IMAGE_BYTES:
        raise BadImage(f"The image is larger than {MAX_IMAGE_BYTES >> 20} MB.")
    if _is_markup(data):
        return _safe_svg(data)
    with _open(data, SHOWN_AS_IS + CONVERTED) as image:
        try:
            image.load()
            photograph = image.format in ("JPEG", "MPO")
            # A photograph's EXIF data can say where it was taken.
            rewrite = image.format in CONVERTED or (photograph and "exif" in image.info)
            if rewrite or (max(image.size) > LONGEST_SIDE and image.format != "GIF"):
                return _rewritten(image, photograph)
        except (OSError, ValueError, SyntaxError) as error:
            raise BadImage("The image is damaged. Save it again as PNG or JPEG.") from error
    return data


def _rewritten(image: Image.Image, photograph: bool) -> bytes:
    upright = ImageOps.exif_transpose(image).convert("RGB" if photograph else "RGBA")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    out = io.BytesIO()
    upright.save(out, "JPEG" if photograph else "PNG", quality=90)
    return out.getvalue()


def _is_markup(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _open(data: bytes, formats: tuple[str, ...]) -> Image.Image:
    too_large = BadImage(f"The image has more than {MAX_PIXELS // 10**6} million pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError) as error:
        raise BadImage("This is not a PNG, JPEG, GIF, WebP or SVG image.") from error
    if image.width * image.height > MAX_PIXELS:
        raise too_large
    return image


def _safe_svg(data: bytes) -> bytes:
    try:
        root = SafeXml.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise BadImage("This SVG is damaged or defines XML entities. Save it as plain SVG or PNG.") from error
    if root.tag not in ("svg", f"{_SVG_NAMESPACE}svg"):
        raise BadImage("This is not a PNG, JPEG, GIF, WebP or SVG image.")
    _keep_drawing(root, depth=1)
    safe: bytes = ElementTree.tostring(root, encoding="utf-8")
    return safe


def _keep_drawing(element: ElementTree.Element, depth: int) -> None:
    """Removes all that could run, or fetch from elsewhere."""
    if depth > MAX_SVG_DEPTH:
        raise BadImage(f"This SVG is nested more than {MAX_SVG_DEPTH} deep.")
    name = element.tag.removeprefix(_SVG_NAMESPACE)
    element.tag = _SVG_NAMESPACE + name
    for attribute, value in list(element.attrib.items()):
        local = attribute.rpartition("}")[2].lower()
        leaves = not re.match(_INSIDE, value) if local in ("href", "base") else _OUTSIDE.search(value)
        if leaves or local.startswith("on"):
            del element.attrib[attribute]
    if name == "style":
        css = "".join(element.itertext())
        element[:] = []
        element.text = "" if _OUTSIDE.search(css) else css
    element[:] = [child for child in element if _DRAWING.fullmatch(child.tag.removeprefix(_SVG_NAMESPACE))]
    for child in element:
        _keep_drawing(child, depth + 1)
