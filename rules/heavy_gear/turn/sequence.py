"""A fighter's place in the round: initiative, and how many actions it has."""

from dataclasses import dataclass, replace

from rules.core.text import counted, listed
from rules.dice.silhouette import Check
from rules.engine.checks import NO_STAKE, Stake, check
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece
from rules.engine.interfaces.announcements import ensure_combat
from rules.engine.models.state import Table
from rules.engine.permissions import is_public
from rules.engine.turns.faults import TurnFault, reminders
from rules.engine.turns.waiting import NoActionLeft
from rules.heavy_gear.command.leaders import appoint_by_order, draw_tactical_points
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.turn.interrupts import ExtraAction
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class InitiativeRolled(OfPiece[Fighter]):
    """A piece has its initiative for the combat."""

    check: Check


def open_combat(ctx: ActionContext) -> None:
    """Begin round 1 if need be, and give each led side its points. It rolls no dice."""
    ensure_combat(ctx)
    if ctx.table.battle or (ctx.table.kept and by_leaders(ctx.table)):
        appoint_by_order(ctx)
    draw_tactical_points(ctx)


def by_leaders(table: Table) -> bool:
    """Whether initiative is the tactical one between leaders, not a roll for each piece."""
    return table.settings.command_points == "tactical"


def initiative(table: Table, piece: Fighter) -> int | None:
    return crew.operator(table, piece).initiative


def roll_initiative(
    ctx: ActionContext, piece: Fighter, stake: Stake = NO_STAKE, *, late: bool = False
) -> InitiativeRolled:
    attempt = crew.skill(ctx.table, piece, "Combat Sense")
    rolled = check(ctx, "initiative", piece, attempt, stake, incidental=late)
    ctx.put(crew.operator(ctx.table, piece).but(initiative=rolled.total))
    return InitiativeRolled(piece, rolled)


def ranking(table: Table) -> list[Fighter]:
    """Those who have initiative, highest first. The fallen and the hidden keep their place, so a turn can pass them."""
    rolled = [piece for piece in crew.units(table) if initiative(table, piece) is not None]
    return sorted(rolled, key=lambda piece: -(initiative(table, piece) or 0))


def active(table: Table) -> Fighter | None:
    piece = table.get(battlefield(table).active, Fighter)
    return crew.unit(table, piece) if piece else None


def free_actions(table: Table, piece: Fighter) -> int:
    """A crew of 2 has 2, of 4 has 3, and so on."""
    crewed = piece.crew_size - piece.damage.casualties if isinstance(piece, Vehicle) else 1
    return max(1, crewed).bit_length()


def is_shaken(piece: Fighter) -> bool:
    return isinstance(piece, Vehicle) and piece.damage.shaken_rounds > 0


def actions_allowed(table: Table, piece: Fighter) -> int:
    return max(piece.turn.actions, free_actions(table, piece)) + piece.turn.bought_actions - is_shaken(piece)


def actions_left(table: Table, piece: Fighter) -> int:
    """With one that it has begun and can go on with. A passenger has none."""
    return 0 if crew.carrier(table, piece) else whole_actions_left(table, piece) + bool(piece.yet_to_fire)


def whole_actions_left(table: Table, piece: Fighter) -> int:
    """Evading and aiming take all but those that were bought."""
    turn = piece.turn
    if turn.aiming:
        return max(0, turn.bought_actions + turn.rolled_initiative + 1 - turn.actions_taken)
    allowed = turn.bought_actions + turn.rolled_initiative if turn.evasive else actions_allowed(table, piece)
    return max(0, allowed - turn.actions_taken)


def has_begun(piece: Fighter) -> bool:
    """Whether it has taken an action, even a bought one, after which it can declare no more and can't evade."""
    return piece.turn.actions_taken > piece.turn.rolled_initiative


def haste(table: Table, piece: Fighter, actions: int) -> int:
    """The modifier to all its actions if it declares so many: a penalty for each beyond the free ones."""
    return min(0, free_actions(table, piece) - actions) * rules_of(table).attack.extra_action


def multi_action_penalty(table: Table, piece: Fighter) -> list[tuple[int, str]]:
    """The modifier for the actions that it has declared. A bought one carries no penalty."""
    turn = piece.turn
    bought = turn.bought_actions and turn.actions_taken >= turn.actions
    return [] if bought else [(haste(table, piece, turn.actions), f"for {turn.actions} actions")]


def out_of_actions(table: Table, piece: Fighter) -> TurnFault | None:
    """The fault in its taking another action now, if there is one."""
    if not table.round or whole_actions_left(table, piece):
        return None
    why = ", as its crew is shaken" if is_shaken(piece) else ""
    if piece.yet_to_fire:
        weapons, most = listed(weapon.name for weapon in piece.yet_to_fire), rules_of(table).infantry.targets
        why = f", except to fire its {weapons}, at {counted(most, 'target')} in all"
    return TurnFault(
        f"{piece.name} has no action left this round{why}.",
        "A command point buys another." if has_begun(piece) else "/move actions declares more.",
        "/move actions declares more beforehand, and /combat round starts the next round.",
        NoActionLeft,
    )


def count_action(ctx: ActionContext, piece: Fighter) -> None:
    """Spend an action, with a reminder of any rule of the turn that free turns have let it break."""
    piece = ctx.latest(piece)
    fault = out_of_actions(ctx.table, piece)
    piece = ctx.put(piece.this_turn(actions_taken=piece.turn.actions_taken + 1))
    if not piece.yet_to_fire:
        end_extra_action(ctx, piece)
    if not is_public(ctx.table, piece):
        return
    for reminder in reminders(ctx.table, fault):
        ctx.tell(reminder)
    if not (fault or piece.turn.bought_actions):
        _remind_of_turn(ctx, piece)


def end_extra_action(ctx: ActionContext, piece: Fighter) -> None:
    ctx.settle(*(each for each in ctx.table.waiting(ExtraAction).values() if each.unit == piece.id))


def _remind_of_turn(ctx: ActionContext, piece: Fighter) -> None:
    """Only once, as many tables don't pass the turn at all."""
    due = active(ctx.table)
    if due and is_public(ctx.table, due) and due.id not in (piece.id, battlefield(ctx.table).reminded_of):
        for reminder in reminders(ctx.table, TurnFault(f"It is {due.name}'s turn.")):
            change_battlefield(ctx, reminded_of=due.id)
            ctx.tell(replace(reminder, about=due.id))
