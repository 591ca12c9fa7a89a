import io

import pytest
from PIL import Image

from server.quiz.images import LONGEST_SIDE, BadImage, checked, media_type


def picture(format, size=(4, 4), mode="RGB", **options):
    out = io.BytesIO()
    Image.new(mode, size).save(out, format, **options)
    return out.getvalue()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "WEBP"])
def test_web_images_are_kept_as_they_are(format):
    data = picture(format)
    assert (checked(data), media_type(data)) == (data, f"image/{format.lower()}")


def test_a_phones_photograph_is_turned_upright_scaled_down_and_loses_its_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = checked(picture("JPEG", (3000, 300), exif=exif))
    image = Image.open(io.BytesIO(stored))
    assert (image.size, dict(image.getexif())) == ((256, LONGEST_SIDE), {})
    assert checked(stored) == stored


def test_a_bitmap_becomes_a_png():
    assert media_type(checked(picture("BMP"))) == "image/png"


def test_an_svg_keeps_its_drawing_and_loses_scripts_and_fetches():
    stored = checked(
        b'<svg xmlns="http://www.w3.org/2000/svg" onload="x()"><script>x()</script>'
        b"<style>@import 'https://example.invalid';</style><foreignObject><p/></foreignObject>"
        b'<image href="https://example.invalid/a.png"/><use href="#a"/><rect id="a" fill="url(#b)"/></svg>'
    )
    assert not any(word in stored for word in (b"x()", b"example", b"foreignObject"))
    assert b'<use href="#a" /><rect id="a" fill="url(#b)" />' in stored
    assert (media_type(stored), checked(stored)) == ("image/svg+xml", stored)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"text", "not a PNG"),
        (b"<html></html>", "not a PNG"),
        (picture("PNG", (64, 64))[:50], "damaged"),
        (picture("PNG", (9000, 9000), "1"), "million pixels"),
        (b'<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "entities"),
        (b"<svg>" + b"<g>" * 200 + b"</g>" * 200 + b"</svg>", "nested"),
    ],
    ids=range(6),
)
def test_a_bad_image_is_refused_with_the_cause(data, why):
    with pytest.raises(BadImage, match=why):
        checked(data)
