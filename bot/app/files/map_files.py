"""Reads and writes the files of /map import and export: text, a picture, or a zip file of both."""

import io
import mimetypes
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.map import files
from rules.map.hex_map import HexMap

MAX_BYTES = 32 << 20
_TEXTS = (".toml", ".board")
_NOT_A_MAP = "I can't read that zip file as a map. It must hold one .toml or .board file, and at most one picture."


class Upload(NamedTuple):
    """A map from a file, sentences for the reply, and the picture that its `background` names."""

    map: HexMap
    notes: tuple[str, ...]
    picture: bytes | None = None


def admit(filename: str, size: int) -> None:
    """Refuse a file that isn't worth fetching."""
    if filename.lower().endswith(_TEXTS):
        files.admit(size)
    if size > MAX_BYTES:
        raise Refusal(f"A map's picture is {MAX_BYTES >> 20} MB at most, and that file is {size:,} bytes.")


def read(filename: str, content: bytes, columns: int, scale: float | None) -> Upload:
    """The kind of file is told by its content. It can take seconds and much memory, so run it in a worker."""
    upload = _by_content(filename, content, columns)
    return upload._replace(map=replace(upload.map, scale=scale or upload.map.scale))


def _by_content(filename: str, content: bytes, columns: int) -> Upload:
    from bot.pictures.map import background  # the bot's own process needs no Pillow

    if content.startswith(b"PK\x03\x04"):
        return _unzipped(content)
    try:
        picture = background.prepare(content)
    except background.NotAPicture as unknown:
        try:
            return Upload(*files.read(filename, content))
        except Refusal as refusal:
            meant_as_picture = (mimetypes.guess_type(filename)[0] or "").startswith("image/")
            raise (unknown if meant_as_picture else refusal) from None
    hex_map = HexMap.blank(columns, picture.rows(columns), name=files.name_of(filename), background=picture.id)
    return Upload(hex_map, ("Every hex is clear and level until you mark it with /map paint.",), picture.content)


def write(hex_map: HexMap, picture: bytes | None) -> tuple[str, bytes]:
    """The name and content of a file that `read` makes the same map of."""
    if picture is None:
        return "map.toml", files.write(hex_map)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("map.toml", files.write(hex_map), zipfile.ZIP_DEFLATED)
        archive.writestr("picture.jpg", picture)
    return "map.zip", file.getvalue()


def _unzipped(content: bytes) -> Upload:
    from bot.pictures.map import background

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # A Mac adds hidden files to any folder that it zips.
            parts = [it for it in archive.infolist() if not (it.is_dir() or PurePosixPath(it.filename).name[:1] == ".")]
            texts = [part for part in parts if part.filename.lower().endswith(_TEXTS)]
            if len(texts) != 1 or len(parts) > 2:
                raise Refusal(_NOT_A_MAP)
            for part in parts:
                admit(part.filename, part.file_size)
            text, pictures = archive.read(texts[0]), [archive.read(part) for part in parts if part not in texts]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(_NOT_A_MAP) from None
    hex_map, notes = files.read(texts[0].filename, text)
    if not pictures:
        return Upload(hex_map, notes)
    picture = background.prepare(pictures[0])
    return Upload(replace(hex_map, background=picture.id), notes, picture.content)
