"""Reads an uploaded roster into the request that imports it."""

from functools import partial

from bot.app.caller import Caller
from bot.app.house_rules import current_view
from bot.app.tables import TableService
from bot.app.uploads import read_upload
from rules.engine.house_rules import HouseRules
from rules.roster import files, workbook
from rules.roster.actions import ImportRoster
from rules.roster.building import RosterPiece


async def roster_import(service: TableService, caller: Caller, kind: files.FileKind, content: bytes) -> ImportRoster:
    read = partial(_read, content, kind, (await current_view(service, caller)).rules)
    return ImportRoster(recruits=await read_upload(caller, read, advice="Copy the roster into a new one."))


def _read(content: bytes, kind: files.FileKind, rules: HouseRules) -> tuple[RosterPiece, ...]:
    """For a worker: one stray cell in a workbook's far corner makes the library ask for gigabytes."""
    if kind != "workbook":
        return files.read(content, kind, rules)
    workbook.require_small(content)
    return files.read_sheet(workbook.rows(content), rules)
