"""Starts a battle, from a scenario or with the table's own pieces and map."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.actions.rounds import EndCombat
from rules.battles.mustering import Muster, muster
from rules.battles.scenario import USUAL_ROUNDS, Scenario
from rules.battles.scenario_checks import deployment_edges
from rules.battles.sides import Joining, assign_players, give_to_computer
from rules.core.people import Actor, Person, UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.core.text import pick
from rules.engine.action import Action
from rules.engine.consent import Consent
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.ground.placing import layout
from rules.engine.models.battle import Battle, Fixture, Force, Level, Pace
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import defaults
from rules.engine.models.state import Table
from rules.engine.permissions import require_agreement, require_one_of, require_owners
from rules.engine.pieces import stock
from rules.engine.seals import require_unsealed
from rules.engine.seats import give_starting_chips, note_name, require_seat_for, take_seat
from rules.map.edges import Edge
from rules.map.layout import Layout

# What belongs to the people at a table, and so goes on through a battle that replaces all the rest.
LASTING = ("session", "sessions_played", "seals", "names", "auto_defenders", "kept_chips", "rounds_ended")


@dataclass(frozen=True)
class BattleStarted(Public):
    """A battle has been set up."""

    teams: tuple[Side, ...] = ()  # the sides whose scenario has pieces for several players


class Lineup(NamedTuple):
    """Who plays what as a battle starts."""

    sides: Sequence[Side]
    own: Side
    edges: Mapping[Side, Edge]
    invited: UserId | None


class StartBattle(Action[Lineup], tag="battle.start", command="battle start"):
    """Set a battle up, with the actor on one side unless a GM names a player. The table is set aside until it ends."""

    checked_already = ("scenario", "rematch")
    unsaid = ("scenario", "rematch", "uploaded")  # a scenario holds both sides' secrets

    scenario: Scenario | None = None  # with none, the table's own pieces and map
    side: str | None = None
    player: Person | None = None  # who takes that side in a GM's place
    opponent: Person | None = None
    computer: Level | None = None
    pace: Pace = "turns"
    clock: int = 0
    rematch: str = ""
    uploaded: bool = False  # the scenario is the actor's own file
    fixture: Fixture | None = None  # its opponent has agreed to it already, by joining the league
    umpire: Person | None = None

    def plan(self, table: Table, actor: Actor) -> Lineup:
        if table.battle:
            raise Refusal(f"{table.battle.name} is being fought here. Finish it, or start yours in a thread.")
        if self.opponent and self.computer:
            raise Refusal("The other side is either a person's or the computer's. Give opponent or computer.")
        if (first := self.player or actor).id != actor.id:
            if actor.id not in table.gms:
                raise Refusal("Only a GM can start a battle for others. Leave player out, and take a side yourself.")
            require_seat_for(table, actor, first)
        if self.opponent and self.opponent.id == first.id:
            whose = "You can't be your" if first.id == actor.id else f"{first.name} can't be their"
            raise Refusal(f"{whose} own opponent. Name somebody else, or give computer.")
        if self.scenario is None:
            return self._with_own_pieces(table, actor)
        sides, invited = self.scenario.sides, self.opponent.id if self.opponent else None
        own = pick(self.side, sides, "side") if self.side else sides[0]
        owners = {piece.owner for piece in table.pieces.values()} - {actor.id, invited}
        interrupted = table.gms or [user for user in table.running.seated if user in owners]
        if actor.id not in table.gms:
            require_one_of(interrupted, actor, f"start {self.scenario.name}, which sets this table's pieces aside")
        return Lineup(sides, own, self.scenario.edges, invited)

    def apply(self, ctx: ActionContext, plan: Lineup) -> BattleStarted:
        scenario = self.scenario
        if scenario is None and ctx.table.round:
            EndCombat().apply(ctx, None)
        lapsing = [decision for decision in ctx.table.decisions if decision.lapses or decision.secret]
        earlier = ctx.table.but(session=None, names={}, decisions=lapsing, last_battle=None)
        ctx.settle(*lapsing, *ctx.table.waiting(Consent).values())
        mustered = _lay_out(ctx, scenario) if scenario else _as_it_stands(ctx.table, plan)
        everybody = mustered.everybody.pieces.values()
        fog = scenario.settings.get("fog", "on") if scenario else "on"
        battle = Battle(
            id=ctx.new_id(),
            forces=mustered.forces,
            goals=[mustered.with_units(goal) for goal in scenario.goals] if scenario else (),
            pace=self.pace,
            clock=self.clock,
            fixture=self.fixture,
            umpire=self.umpire.id if self.umpire else None,
            invited=plan.invited,
            own_pieces=scenario is None,
            rematch=self.rematch,
            author=ctx.actor.id if self.uploaded else None,
            designs=_designs(everybody, ctx.table.rules, earlier.rules) if self.uploaded else 0,
            **(
                scenario.model_dump(include={"name", "briefing", "coached", "rounds", "objectives"})
                if scenario
                else {"name": layout(ctx.table).terrain.name, "rounds": USUAL_ROUNDS}
            ),
        )
        settings = ctx.table.settings.but(turns="kept", fog=fog)
        ctx.change(battle=battle, set_aside=earlier, last_battle=None, settings=settings)
        for player in ctx.session.players:
            give_starting_chips(ctx, player)  # the scenario may have turned chips on
        if self.opponent:
            note_name(ctx, self.opponent)
        other = next(side for side in plan.sides if side != plan.own)
        ctx.wait_for(Joining(side=other))
        assign_players(ctx, other, ())
        if self.player:
            take_seat(ctx, self.player, quietly=True)
        assign_players(ctx, plan.own, ((self.player or ctx.actor).id,))
        if self.computer:
            give_to_computer(ctx, other, self.computer)
        if self.fixture and self.opponent:
            for person in filter(None, (self.opponent, self.umpire)):
                take_seat(ctx, person, quietly=True)
            assign_players(ctx, other, (self.opponent.id,))
        for piece in ctx.involved:
            ctx.overlook(piece)
        return BattleStarted(tuple(side for side, force in battle.forces.items() if force.allotted))

    def _with_own_pieces(self, table: Table, actor: Actor) -> Lineup:
        layout(table)
        for piece in table.pieces.values():
            require_unsealed(table, piece.id, "One of the pieces here")
        names = {table.side_name(side): side for side in table.sides}
        if len(names) != 2:
            raise Refusal("A battle is between two sides. /roster list shows who is here, and /assign changes sides.")
        if any(all(piece.out_of_action for piece in table.pieces.values() if piece.side == s) for s in table.sides):
            raise Refusal("One side has nothing left in action. /roster reset restores its pieces.")
        first = (self.player or actor).id
        usual = next((side for side in table.sides if side in table.sides_of(first)), table.sides[0])
        own = names[pick(self.side, names, "side")] if self.side else usual
        owners = {
            piece.side: piece.owner for piece in table.pieces.values() if piece.owner not in (None, actor.id, first)
        }
        holder = next((owner for side, owner in owners.items() if side != own), None)
        invited = self.opponent.id if self.opponent else None if self.computer else holder
        wish = f"{'end the combat, and ' if table.round else ''}start a battle with these pieces"
        if table.round or table.gms:
            require_agreement(table, actor, wish)
        # Whoever is invited to play their own pieces agrees by accepting.
        taken = (piece for piece in table.pieces.values() if piece.side == own or piece.owner != invited)
        require_owners(table, actor, taken, wish)
        return Lineup(table.sides, own, deployment_edges(table, {}), invited)


def _designs(pieces: Iterable[Piece], rules: HouseRules, tables_own: HouseRules) -> int:
    """How many aren't stock. A scenario can't make one so by giving it a profile."""
    known = [profile.columns for profile in tables_own.profiles]
    rules = rules.but(profiles=[profile for profile in rules.profiles if profile.columns in known])
    return sum(not stock.is_stock(rules, piece) for piece in pieces)


def _as_it_stands(table: Table, lineup: Lineup) -> Muster:
    return Muster({side: Force(edge=lineup.edges.get(side)) for side in lineup.sides}, table)


def _lay_out(ctx: ActionContext, scenario: Scenario) -> Muster:
    """A fresh table for the scenario. It keeps this table's settings, if they are for the same game."""
    old = ctx.table
    usual = defaults(scenario.game, scenario.rules).but(remind=old.settings.remind)
    settings = old.settings if old.game == scenario.game else usual
    ctx.table = Table(
        game=scenario.game,
        rules=scenario.rules,
        settings=settings.but(**{"night": "off", "space": "on" if scenario.map.space else "off", **scenario.settings}),
        map=Layout(terrain=scenario.map, sides=scenario.sides),
        **{field: getattr(old, field) for field in (*LASTING, "decisions")},
    )
    return muster(ctx, scenario)
