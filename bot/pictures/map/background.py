"""An uploaded picture, made ready to lay the grid over."""

import hashlib
import io
import math
import struct
from typing import NamedTuple

from PIL import AvifImagePlugin, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from pillow_heif import register_heif_opener

from rules.core.refusals import Refusal
from rules.map.hexes import MAX_SIZE

MAX_PIXELS = 64 << 20  # a phone's "64 megapixels" are a little over 64 million
MAX_JPEG_PIXELS = 200 << 20  # which is decoded at a half, a quarter or an eighth of its size
_MAX_STORED = 6 << 20  # bytes; more than pure noise takes at this size and quality
_LONGEST_SIDE = 2400  # as stored, which is enough for a crop to stay sharp
_FORMATS = ["PNG", "JPEG", "WEBP", "AVIF", "HEIF", "GIF", "BMP"]
_UNREADABLE = "I can't read that as a picture. Send a PNG, JPEG, WebP, AVIF, HEIC, GIF or BMP."
_TOO_MANY_PIXELS = "A map's picture is 64 megapixels at most, or 200 as a JPEG. Scale it down and send it again."

# With a thread for each core, a decoder would take them all from play, and more address space than a worker has.
register_heif_opener(decode_threads=1)
AvifImagePlugin.DEFAULT_MAX_THREADS = 1
Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS


class NotAPicture(Refusal):
    """The file doesn't begin as a picture in any of the formats."""


class Background(NamedTuple):
    """A JPEG to store, and its size in pixels."""

    content: bytes
    width: int
    height: int

    @property
    def id(self) -> str:
        """A digest of the content, for a map's `background`."""
        return hashlib.sha256(self.content).hexdigest()[:32]

    def rows(self, columns: int) -> int:
        """The rows of hexes that cover it."""
        # In hex radii, columns are 1.5 apart and rows √3. The grid juts out by a third of one and half of the other.
        height = 1.5 * (columns + 1 / 3) * self.height / self.width
        rows = max(1, round(height / math.sqrt(3) - 1 / 2))
        if rows > MAX_SIZE:
            raise Refusal(
                f"That picture would need {rows:,} rows, and a map has at most {MAX_SIZE}. "
                "Use fewer columns, or crop it."
            )
        return rows


def prepare(content: bytes) -> Background:
    """Turn the upload upright and scale it down. One that needs neither is kept as it is, so it keeps its id."""
    try:
        opened = Image.open(io.BytesIO(content), formats=_FORMATS)  # reads only the header
        if _is_prepared(opened, content):
            opened.load()
            return Background(content, *opened.size)
        image = _decoded(opened)
    except UnidentifiedImageError:
        raise NotAPicture(_UNREADABLE) from None
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    # RuntimeError and EOFError come from the AVIF and HEIC decoders, and the last two from damaged EXIF.
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError, TypeError, struct.error):
        raise Refusal(_UNREADABLE) from None
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return Background(file.getvalue(), *image.size)


def _is_prepared(image: Image.Image, content: bytes) -> bool:
    """Whether it is a small enough JPEG, with no metadata before its pixels and nothing after them."""
    return (
        isinstance(image, JpegImageFile)
        and image.mode == "RGB"
        and max(image.size) <= _LONGEST_SIDE
        and len(content) <= _MAX_STORED
        and [segment for segment, _ in image.applist] == ["APP0"]
        and content.endswith(b"\xff\xd9")
    )


def _decoded(image: Image.Image) -> Image.Image:
    """Just the pixels, without metadata such as where a photo was taken."""
    pixels, shrunk = image.width * image.height, min(1, _LONGEST_SIDE / max(image.size))
    image.draft(None, (math.ceil(image.width * shrunk), math.ceil(image.height * shrunk)))
    if pixels > (MAX_JPEG_PIXELS if isinstance(image, JpegImageFile) else MAX_PIXELS):
        raise Refusal(_TOO_MANY_PIXELS)
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.point(lambda value: value / 257)
    if image.mode not in ("RGB", "RGBA"):
        image = image.convert("RGBA")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), reducing_gap=1)
    image = ImageOps.exif_transpose(image).convert("RGBA")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat
