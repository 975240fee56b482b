"""An uploaded picture, made ready to lay the grid over."""

import hashlib
import io
import math
import struct
from typing import NamedTuple

from PIL import Image, ImageOps

from rules.core.refusals import Refusal
from rules.map.hexes import MAX_SIZE

MAX_BYTES = 8 << 20
MAX_PIXELS = 25_000_000
_LONGEST_SIDE = 2400  # as stored, which is enough for a crop to stay sharp
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP"]
_TOO_MANY_PIXELS = "A map's picture is 25 megapixels at most. Scale it down and send it again."


class Background(NamedTuple):
    """A JPEG to store, and the rows of hexes that cover it."""

    content: bytes
    rows: int

    @property
    def id(self) -> str:
        """A digest of the content, for a map's `background`."""
        return hashlib.sha256(self.content).hexdigest()[:32]


def admit(size: int) -> None:
    """Refuse a file that isn't worth fetching."""
    if size > MAX_BYTES:
        raise Refusal(f"A map's picture is 8 MB at most, and that one is {size:,} bytes.")


def prepare(content: bytes, columns: int) -> Background:
    """Turn the upload upright and scale it down. It blocks, so call it off the event loop."""
    admit(len(content))
    if not 1 <= columns <= MAX_SIZE:
        raise Refusal(f"A map has from 1 to {MAX_SIZE} columns.")
    try:
        image = _decoded(content)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):  # the last two come from damaged EXIF
        raise Refusal("I can't read that as a picture. Send a PNG, JPEG, WebP, GIF or BMP.") from None
    # In hex radii, columns are 1.5 apart and rows √3, and the grid juts out by a third of one and half of the other.
    height = 1.5 * (columns + 1 / 3) * image.height / image.width
    rows = max(1, round(height / math.sqrt(3) - 1 / 2))
    if rows > MAX_SIZE:
        raise Refusal(
            f"That picture would need {rows:,} rows, and a map has at most {MAX_SIZE}. Use fewer columns, or crop it."
        )
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return Background(file.getvalue(), rows)


def _decoded(content: bytes) -> Image.Image:
    """Just the pixels, without metadata such as where a photo was taken."""
    image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)  # reads only the header
    if image.width * image.height > MAX_PIXELS:
        raise Refusal(_TOO_MANY_PIXELS)
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.point(lambda value: value / 257)
    if image.mode != "RGB":
        image = image.convert("RGBA")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), reducing_gap=1)
    image = ImageOps.exif_transpose(image).convert("RGBA")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat
