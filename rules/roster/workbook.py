"""A force in an .xlsx or .ods workbook."""

import io
import zipfile
import zlib

from rules.core.refusals import Refusal
from rules.engine.pieces.fields import shown
from rules.roster.sheet import HEADER_WITHIN, header_index

MAX_UNPACKED = 20 << 20  # bytes
MAX_SHEETS = 50
MAX_CELLS = 1_000_000  # from a sheet's first used one to its last, over all the sheets up to the roster's
_TOO_BIG = "Nothing was imported. The workbook {}, and I read {:,} at most. Copy the roster's cells into a new one."
_UNREADABLE = "Nothing was imported. The file isn't a workbook that I can open. Save it again, with no password."


def require_small(content: bytes) -> None:
    """A workbook is a zip file, and a small one can unpack to gigabytes."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if (size := sum(part.file_size for part in archive.infolist())) > MAX_UNPACKED:
                raise Refusal(
                    f"Nothing was imported. The workbook unpacks to {size >> 20:,} MB, and I read "
                    f"{MAX_UNPACKED >> 20} at most. Copy the roster's sheet into a new one."
                )
            if archive.testzip():  # which also catches a part that is bigger than it says
                raise Refusal(_UNREADABLE)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(_UNREADABLE) from None


def rows(content: bytes) -> list[tuple[int, list[str]]]:
    """The numbered rows of the first sheet that has a roster's headings, as text. Run it where memory is capped."""
    from python_calamine import CalamineError, CalamineWorkbook  # only a worker needs it in memory

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if len(book.sheet_names) > MAX_SHEETS:
            raise Refusal(_TOO_BIG.format(f"has {len(book.sheet_names):,} sheets", MAX_SHEETS))
        spanned = 0
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            if (spanned := spanned + sheet.height * sheet.width) > MAX_CELLS:
                raise Refusal(_TOO_BIG.format(f"spans at least {spanned:,} cells", MAX_CELLS))
            top = sheet.to_python(nrows=HEADER_WITHIN)
            if header_index([list(map(_text, row)) for row in top]) is not None:
                numbered = enumerate(sheet.to_python(), start=sheet.start[0] + 1 if sheet.start else 1)
                return [(number, list(map(_text, row))) for number, row in numbered if row.count("") < len(row)]
    except CalamineError:
        raise Refusal(_UNREADABLE) from None
    raise Refusal("Nothing was imported. No sheet has a row of headings, such as name and profile, near its top.")


def _text(cell: object) -> str:
    return shown(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
