"""Reads an uploaded roster into the request that imports it, or into a force."""

from functools import partial

from bot.app.caller import Caller
from bot.app.files.uploads import read_upload
from bot.app.house_rules import current_view
from bot.app.tables import TableService
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import HouseRules
from rules.roster import files, workbook
from rules.roster.actions import ImportRoster, remarks_on
from rules.roster.building import BadPieces, RosterPiece
from rules.roster.forces import SavedForce, imported, roster_faults


async def roster_import(service: TableService, caller: Caller, kind: files.FileKind, content: bytes) -> ImportRoster:
    read = partial(_read, content, kind, (await current_view(service, caller)).rules)
    return ImportRoster(recruits=await read_upload(caller, read, advice="Copy the roster into a new one."))


async def force_import(
    service: TableService, caller: Caller, kind: files.FileKind, content: bytes, name: str
) -> tuple[SavedForce, list[str]]:
    """The force, and any remarks on its file."""
    read = partial(_read_force, content, kind, (await current_view(service, caller)).rules, name)
    return await read_upload(caller, read, advice="Copy the roster into a new one.")


def _read_force(content: bytes, kind: files.FileKind, rules: HouseRules, name: str) -> tuple[SavedForce, list[str]]:
    try:
        recruits = _read(content, kind, rules)
    except BadPieces as bad:
        more = roster_faults(bad.sound)
        raise Refusal("\n".join([str(bad), *(["And even without those rows:", *more] if more else [])])) from None
    return imported(rules, name, recruits), remarks_on(recruits)


def _read(content: bytes, kind: files.FileKind, rules: HouseRules) -> tuple[RosterPiece, ...]:
    """For a worker: one stray cell in a workbook's far corner makes the library ask for gigabytes."""
    if kind != "workbook":
        return files.read(content, kind, rules)
    workbook.require_small(content)
    return files.read_sheet(workbook.rows(content), rules)
