"""The one gate of a battle: its legal orders pass, corrections need agreement, and everything else is refused."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.refusals import Question, Refusal
from rules.engine.action import Action, PlanT
from rules.engine.checks import Staked
from rules.engine.context import ActionContext
from rules.engine.legality import Barred, Correction, LegalOrder, OpenToAll, SessionChange
from rules.engine.models.battle import is_computer
from rules.engine.models.state import Table
from rules.engine.permissions import require_agreement


def checked_plan(table: Table, actor: Actor, action: Action[PlanT]) -> PlanT:
    """The action's plan, if the actor may carry it out."""
    if table.battle is None or actor.automatic:
        return action.plan(table, actor)
    for part in action.parts():
        _require_allowed(table, actor, part)
    if not is_correction(table, actor, action):
        return action.plan(table, actor)
    if table.battle.stage == "joining":
        raise Refusal("Nothing can be changed while the battle is on offer. Call it off, or wait for it to begin.")
    plan = action.plan(table, actor)  # first, so that nobody is asked about what can't be done
    require_agreement(table, actor, "make a correction")
    if isinstance(action.legality(table, actor), SessionChange):
        require_agreement(table.but(battle=None), actor, "change the session")
    return plan


def is_correction(table: Table, actor: Actor, action: Action[Any]) -> bool:
    """Whether a battle is running, and the action does what its rules don't allow for."""
    if table.battle is None or actor.automatic:
        return False
    return any(_corrects(table, actor, part) for part in action.parts())


def is_barred_or_correction(table: Table, actor: Actor, action: Action[Any]) -> bool:
    """Whether the gate would stop it, or ask for agreement, whatever its own plan says."""
    if table.battle is None:
        return False
    return is_correction(table, actor, action) or any(_unplaced(table, part) for part in action.parts())


def is_table_talk(table: Table, actor: Actor, action: Action[Any]) -> bool:
    """Whether a battle is running, and the action is no part of its play, such as a loose roll."""
    return table.battle is not None and isinstance(action.legality(table, actor), OpenToAll)


def keep_record(ctx: ActionContext, before: Table, action: Action[Any], *, corrected: bool) -> None:
    """After each step: count a correction, and remember who has been GM, and how each player came to their side."""
    if (battle := ctx.table.battle) is None:
        return
    was, actor = before.battle, ctx.actor
    newcomers = [user for user in battle.players if not (is_computer(user) or (was and was.side_had(user)))]
    unasked = [user for user in newcomers if user != actor.id and not battle.fixture]  # a league's have signed up
    plays = actor.id in battle.conscripts and not (actor.automatic or is_table_talk(before, actor, action))
    record = {
        "corrections": battle.corrections + corrected,
        "referees": tuple(dict.fromkeys([*battle.referees, *ctx.table.gms])),
        "latecomers": (*battle.latecomers, *(newcomers if battle.stage == "fighting" else ())),
        "conscripts": (*(user for user in battle.conscripts if not (plays and user == actor.id)), *unasked),
    }
    if not record.items() <= vars(battle).items():
        ctx.change(battle=battle.but(**record))


def _require_allowed(table: Table, actor: Actor, action: Action[Any]) -> None:
    assert table.battle is not None
    legality = action.legality(table, actor)
    if isinstance(legality, Barred):
        with suppress(Question):
            action.plan(table, actor)  # its own refusal is more exact, if it has one
        raise Refusal("That has no place in a battle. /turn shows what you can do.")
    if isinstance(legality, Correction | OpenToAll):
        return
    if table.battle.side_of(actor.id) is None and actor.id not in table.gms:
        raise Refusal("You have no side in this battle. /battle status shows who does.")
    if piece := _unplaced(table, action):
        action.plan(table, actor)  # which refuses an enemy that the actor can't see
        raise Refusal(f"{piece.name} isn't on the map. /map place puts it there.")


def _unplaced(table: Table, action: Action[Any]) -> Piece | None:
    """One that would fight, or be fought, from nowhere, as a piece that was added late could."""
    pieces = action.pieces(table)
    unplaced = [piece for piece in pieces if table.position(piece) is None]
    return unplaced[0] if unplaced and len({piece.side for piece in pieces}) > 1 else None


def _corrects(table: Table, actor: Actor, action: Action[Any]) -> bool:
    legality = action.legality(table, actor)
    if not isinstance(legality, LegalOrder):
        return True
    return not _defaults(type(action), legality.choices).items() <= vars(action).items()


@cache
def _defaults(kind: type[Action[Any]], choices: tuple[str, ...]) -> Mapping[str, object]:
    """Its optional fields that aren't the player's choice, as dice that are paid for always are."""
    free = {*choices, *Staked.model_fields}
    fields = ((name, field) for name, field in kind.model_fields.items() if name not in free)
    return {name: field.get_default(call_default_factory=True) for name, field in fields if not field.is_required()}
