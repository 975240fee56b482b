"""/combat initiative and next: a roll for each piece under the addenda, or a contest of leaders."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core.piece import Side
from rules.core.refusals import NeedsChoice, Refusal
from rules.dice.silhouette import Check
from rules.engine import names
from rules.engine.action import Action
from rules.engine.permissions import controls
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.command import leaders
from rules.heavy_gear.command.leaders import Commander
from rules.heavy_gear.command.spending import led_side
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.sequence import InitiativeRolled
from rules.heavy_gear.units import acting, crew
from rules.heavy_gear.units.checks import Staked, check, require_stake


@dataclass(frozen=True)
class InitiativeOrder:
    rolled: tuple[InitiativeRolled, ...]


@dataclass(frozen=True)
class TurnPassed:
    to: Fighter | None  # None when everybody has had a turn


@dataclass(frozen=True)
class Bid:
    side: Side
    result: int
    check: Check | None
    tactics: int  # the enemy's best
    points: int


@dataclass(frozen=True)
class GroupsCounted:
    side: Side
    groups: int


@dataclass(frozen=True)
class Bidding:
    """Where tactical initiative stands."""

    waiting: tuple[Side, ...] = ()
    counting: tuple[Side, ...] = ()  # tied, and yet to say how many combat groups they have
    winner: Side | None = None
    how: Literal["result", "groups", "roll-off"] = "result"
    roll_off: tuple[int, ...] = ()


def contenders(table: Table) -> dict[Side, Commander]:
    """A side that is wholly hidden stays out, as its bid would give it away."""
    shown = {piece.side for piece in crew.units(table) if not piece.hidden}
    return {side: chief for side in table.sides if side in shown and (chief := leaders.commander(table, side))}


def _without_initiative(table: Table) -> list[Fighter]:
    """Hidden pieces roll when they first act."""
    return [piece for piece in crew.in_view(table) if sequence.initiative(table, piece) is None]


def roll_for(scene: Scene, sides: list[Side]) -> tuple[InitiativeRolled, ...]:
    due = [piece for piece in _without_initiative(scene.table) if piece.side in sides]
    return tuple(sequence.roll_initiative(scene, piece) for piece in due)


def pass_turn(scene: Scene, after: Fighter | None) -> Fighter | None:
    order = sequence.ranking(scene.table)
    ids = [piece.id for piece in order]
    later = order[ids.index(after.id) + 1 :] if after and after.id in ids else order
    following = next((piece for piece in later if not (piece.hidden or crew.disabled(scene.table, piece))), None)
    active = crew.operator(scene.table, following).id if following else None
    scene.change_battlefield(active=active, turns_over=bool(after) and following is None)
    return following


class NextTurn(Action, tag="NextTurn"):
    after: str | None = None  # whose turn the pressed card showed

    @property
    def command(self) -> str:
        return "combat next"

    def run(self, scene: Scene) -> TurnPassed:
        if sequence.by_leaders(scene.table):
            raise Refusal("Here the sides take turns by themselves. /combat round ends the round.")
        if not sequence.order(scene.table):
            raise Refusal("Nobody has initiative yet. Roll it with /combat start or /combat initiative.")
        if scene.table.battlefield.turns_over:
            raise Refusal("Everybody has had a turn. /combat round starts the next round.")
        current = sequence.active(scene.table)
        if self.after and self.after != scene.table.battlefield.active:
            raise Refusal("That turn has passed already. /combat status shows whose it is.")
        return TurnPassed(pass_turn(scene, current))


class Initiative(Staked, tag="Initiative"):
    piece: str | None = None
    choice: Literal["roll", "level"] | None = None
    groups: Annotated[int, Field(ge=1, le=99)] | None = None
    side: Side | None = None
    round: int | None = None  # that of the pressed card

    @property
    def command(self) -> str:
        return "combat initiative"

    def run(self, scene: Scene) -> InitiativeOrder | Bid | GroupsCounted:
        if self.round not in (None, scene.table.round):
            raise Refusal("That round is over. Use the newest round's card, or /combat initiative.")
        sequence.open_combat(scene)
        if not sequence.by_leaders(scene.table):
            return self._roll(scene)
        result = self._count(scene, self.groups) if self.groups else self._bid(scene)
        scene.tell(settle(scene))
        return result

    def _roll(self, scene: Scene) -> InitiativeOrder:
        table = scene.table
        lacking = [piece for piece in _without_initiative(table) if piece.owner == scene.actor.id]
        if self.piece or any(self.stake) or not lacking:
            piece = acting.fighter(scene, self.piece, "piece", lambda p: sequence.initiative(table, p) is None)
            if sequence.initiative(scene.table, piece) is not None:
                raise Refusal(
                    f"{piece.name} has initiative already, for the whole combat. /combat status shows the order."
                )
            require_stake(scene, piece, crew.skill(scene.table, piece, "Combat Sense"), self.stake)
            lacking = [piece]
        return InitiativeOrder(tuple(sequence.roll_initiative(scene, piece, self.stake) for piece in lacking))

    def _side(self, scene: Scene, due: list[Side]) -> Side:
        table = scene.table
        side = names.existing(table, scene.actor.id, self.piece, Fighter).side if self.piece else self.side
        chiefs = contenders(table)
        mine = [side for side, chief in chiefs.items() if controls(table, scene.actor.id, chief.piece)]
        if not mine:
            raise Refusal("You lead no side that can bid: that takes a piece in action, and one in plain view.")
        open_to_me = [candidate for candidate in mine if candidate in due and side in (None, candidate)]
        if not open_to_me:
            raise Refusal("Your side has nothing to settle for initiative now. /combat status shows where it stands.")
        return led_side(scene, open_to_me)

    def _bid(self, scene: Scene) -> Bid:
        table, chiefs = scene.table, contenders(scene.table)
        side = self._side(scene, [side for side in chiefs if table.battlefield.command(side).bid is None])
        chief, rolled = chiefs[side], None
        if self.choice is None:
            options = {
                "roll": "Roll Leadership, for the leader's action",
                "level": f"Take the level, {chief.leadership}",
            }
            raise NeedsChoice("Does your leader roll?", "choice", options)
        if self.choice == "roll":
            attempt = replace(crew.skill(table, chief.piece, "Leadership"), level=chief.leadership)
            acting.require_action(chief.piece)
            require_stake(scene, chief.piece, attempt, self.stake)
            rolled = check(scene, "leadership", chief.piece, attempt, self.stake)
            sequence.count_action(scene, chief.piece)
        result = rolled.total if rolled else chief.leadership
        tactics = leaders.enemy_tactics(table, side)
        points = min(max(0, result - tactics), chief.leadership)
        scene.change_command(side, bid=result, rolled=bool(rolled), icp=points)
        return Bid(side, result, rolled, tactics, points)

    def _count(self, scene: Scene, groups: int) -> GroupsCounted:
        side = self._side(scene, list(standing(scene.table).counting))
        scene.change_command(side, groups=groups)
        return GroupsCounted(side, groups)


def _leading(table: Table) -> list[Side]:
    bids = {side: table.battlefield.command(side).bid or 0 for side in contenders(table)}
    return [side for side, bid in bids.items() if bid == max(bids.values())]


def _settled_by_groups(table: Table, tied: list[Side]) -> bool:
    return len(tied) > 1 and not any(table.battlefield.command(side).rolled for side in tied)


def standing(table: Table) -> Bidding:
    field = table.battlefield
    if field.first_choice:
        return Bidding(winner=field.first_choice)
    if waiting := tuple(side for side in contenders(table) if field.command(side).bid is None):
        return Bidding(waiting=waiting)
    tied = _leading(table)
    by_groups = _settled_by_groups(table, tied)
    return Bidding(counting=tuple(side for side in tied if by_groups and field.command(side).groups is None))


def settle(scene: Scene) -> Bidding:
    """The higher result picks who moves first; between unrolled equals, the fewer groups; else a roll-off."""
    contest, field = standing(scene.table), scene.table.battlefield
    if contest != Bidding():
        return contest
    tied = _leading(scene.table)
    if _settled_by_groups(scene.table, tied):
        fewest = min(field.command(side).groups or 0 for side in tied)
        tied, contest = [side for side in tied if field.command(side).groups == fewest], Bidding(how="groups")
    while len(tied) > 1:
        faces = scene.roll("roll-off", 6, len(tied))
        tied = [side for side, face in zip(tied, faces, strict=True) if face == max(faces)]
        contest = Bidding(how="roll-off", roll_off=faces)
    scene.change_battlefield(first_choice=tied[0])
    return replace(contest, winner=tied[0])
