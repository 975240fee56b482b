"""The forces on a person's shelf."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.app.tables import TableService
from bot.locks import lock_for
from bot.store import shelf
from bot.store.shelf import MAX_FORCES
from rules.core.people import UserId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import fold_name, pick
from rules.engine.models.house_rules import HouseRules
from rules.roster.forces import Pieces, SavedForce, prices

__all__ = ["MAX_FORCES", "PICKED", "Priced", "add", "delete", "editing", "find", "priced", "save", "saved"]

PICKED = "Pick for me"  # in place of a force's name


class Priced(NamedTuple):
    """A saved force as it is under one table's rules."""

    force: SavedForce
    rules: HouseRules
    pieces: Pieces
    prices: list[int]

    @property
    def total(self) -> int:
        return sum(self.prices)


async def priced(force: SavedForce, rules: HouseRules) -> Priced:
    """In a thread, as a design that is new takes a while to price."""
    pieces = await asyncio.to_thread(force.pieces, rules)
    return Priced(force, rules, pieces, await asyncio.to_thread(prices, rules, pieces))


async def saved(service: TableService, user: UserId) -> list[SavedForce]:
    return await shelf.load_forces(service.database, user)


async def find(service: TableService, user: UserId, typed: str) -> SavedForce:
    forces = {force.name: force for force in await saved(service, user)}
    if not forces:
        raise Refusal("You have no forces. /force new builds one, and /force import reads one from a file.")
    return forces[pick(typed, forces, "force of yours")]


async def add(service: TableService, user: UserId, force: SavedForce, *, confirmed: bool) -> None:
    """Replacing one of its name is confirmed."""
    if fold_name(force.name) == fold_name(PICKED):
        raise Refusal(f"{PICKED} is what you choose to bring no force of your own. Give it another name.")
    async with lock_for(f"forces {user}"):
        forces = {fold_name(other.name): other for other in await saved(service, user)}
        old = forces.get(fold_name(force.name))
        if len(forces) >= MAX_FORCES and not old:
            raise Refusal(f"Your shelf holds {MAX_FORCES} forces, and is full. Make room with /force delete.")
        if old and old.roster and old != force and not confirmed:
            question = f"You have a force called {old.name}, and this replaces it for good. /force edit changes it."
            raise NeedsConfirmation(question, f"Replace {old.name}")
        await save(service, user, force)


@asynccontextmanager
async def editing(service: TableService, user: UserId, name: str) -> AsyncIterator[SavedForce]:
    """Hold the force of just that name until it is saved, so that no quick tap is lost."""
    async with lock_for(f"forces {user}"):
        if not (found := [force for force in await saved(service, user) if force.name == name]):
            raise Refusal(f"You have no force called {name} any more. /force list shows those that you have.")
        yield found[0]


async def save(service: TableService, user: UserId, force: SavedForce) -> None:
    await service.database.write([shelf.save_force(user, force)])


async def delete(service: TableService, user: UserId, typed: str, *, confirmed: bool) -> SavedForce:
    """Delete a force and return it. One that was named only in part is confirmed."""
    async with lock_for(f"forces {user}"):
        force = await find(service, user, typed)
        if not (confirmed or fold_name(force.name) == fold_name(typed)):
            raise NeedsConfirmation(f"Delete {force.name}? That can't be undone.", f"Delete {force.name}")
        await service.database.write([shelf.drop_force(user, force.name)])
    return force
