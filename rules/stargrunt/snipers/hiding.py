"""/sniper switch and hide."""

from dataclasses import dataclass
from typing import Literal

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import listed
from rules.dice.silhouette import Modifier
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground.placing import stand
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.names import parse_hex
from rules.stargrunt.combat import odds
from rules.stargrunt.ground import markers, standing
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import hex_of, inches_between, known_enemies
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Cover
from rules.stargrunt.morale.trials import Trial, Tried, attempt, trial
from rules.stargrunt.snipers.sniper import Sniper
from rules.stargrunt.turn.acting import Effort, Order, OrderCommand, activate, as_reported, balk, own_unit, require_able

SWITCHING, HIDING = Effort(quiet=True), Effort(risks=("hide",))


@dataclass(frozen=True)
class Stealth:
    """A sniper's try at switching or hiding, worked out up to the dice."""

    sniper: Sniper
    deed: Literal["switch", "hide"]
    trial: Trial


@dataclass(frozen=True)
class Slipped(InSight):
    """A sniper has tried to switch to a dummy, or to hide again."""

    plan: Stealth
    tried: Tried
    to: Hex | None = None  # where it has switched to

    def named(self) -> Mentions:
        return [self.plan.sniper]


class _Stealthy(Order[Stealth], by="unit"):
    unit: PieceId

    def forecast(self, view: TableView, plan: Stealth) -> Forecast:
        unseen = odds.of_passing(plan.trial)
        return Forecast(plan, {"goes unseen": unseen, "is seen": 1 - unseen})


class SwitchCommand(OrderCommand, PreviewableCommand, tag="sg.switch-typed"):
    """/sniper switch, as typed. With several dummies and no hex, it asks which."""

    sniper: str | None = None
    hex: str | None = None

    def resolve(self, ctx: ActionContext) -> "Switch":
        sniper = names.acting(ctx, self.sniper, Sniper, "sniper")
        dummies = sniper.dummies if sniper.hidden else []
        if self.hex is None and dummies[1:]:
            raise NeedsChoice("To which dummy?", "hex", {str(place): str(place) for place in dummies})
        return Switch(unit=sniper.id, hex=parse_hex(self.hex) if self.hex else next(iter(dummies), None))


class Switch(_Stealthy, tag="sg.switch", command="sniper switch"):
    """Change places with a dummy, for an action and a test."""

    in_battle = LegalOrder("hex")

    hex: Hex | None = None  # without a map, its player swaps the markers

    def plan(self, table: Table, actor: Actor) -> Stealth:
        rules, sniper = rules_of(table), own_unit(table, actor, self.unit, Sniper)
        if not sniper.hidden:
            raise Refusal(f"{sniper.name} is in plain view. Try /sniper hide first.")
        require_able(table, sniper, "move", SWITCHING)
        if start := hex_of(table, sniper):
            reach = rules.sniper.dummy_range
            near = (at for unit, at in markers.dummies(table) if unit.id == sniper.id)
            sites = [at for at in near if inches_between(table, start, at) <= reach]
            if not sites:
                raise Refusal(f"{sniper.name} has no dummy within {reach}″. It gets new ones when it hides again.")
            if self.hex not in sites:
                raise Refusal(f"{sniper.name} can switch to {listed(map(str, sites), 'or')}. Name one of its dummies.")
            if objection := standing.objection(table, sniper, self.hex):
                raise Refusal(f"{self.hex} {objection}. Name another dummy.")
        elif self.hex:
            raise Refusal(f"{sniper.name} isn't on a map, so you swap its markers yourself. Leave hex out.")
        threat = Modifier(rules.sniper.switch_threat, "switching")
        return Stealth(sniper, "switch", trial(rules, sniper, "reaction", threat))

    def apply(self, ctx: ActionContext, plan: Stealth) -> Slipped:
        sniper = activate(ctx, plan.sniper, SWITCHING)
        if not (tried := attempt(ctx, sniper, plan.trial)).passed:
            markers.show(ctx, sniper)
            return Slipped(plan, tried)
        moved = sniper.having_moved().but(proven=False, cover=sniper.cover)
        if self.hex and (start := hex_of(ctx.table, sniper)):
            moved = moved.with_dummies(sorted(start if at == self.hex else at for at in sniper.dummies))
            stand(ctx, sniper, Position(hex=self.hex))
        ctx.put(moved)
        ctx.keep_secret()
        return Slipped(plan, tried, self.hex)


class HideCommand(OrderCommand, PreviewableCommand, tag="sg.hide-typed"):
    """/sniper hide, as typed."""

    sniper: str | None = None
    cover: Cover | None = None

    def resolve(self, ctx: ActionContext) -> "Hide":
        return Hide(unit=names.acting(ctx, self.sniper, Sniper, "sniper").id, cover=self.cover)


class Hide(_Stealthy, tag="sg.hide", command="sniper hide"):
    """Become a marker again, with new dummies, for an action and a test."""

    in_battle = LegalOrder()

    cover: Cover | None = None

    def plan(self, table: Table, actor: Actor) -> Stealth:
        rules, sniper = rules_of(table), as_reported(own_unit(table, actor, self.unit, Sniper), cover=self.cover)
        if sniper.hidden:
            raise Refusal(f"{sniper.name} is hidden already. /sniper switch moves it to a dummy.")
        require_able(table, sniper, "dig in", HIDING)
        ground_under(table, sniper).admit(actor, cover=self.cover)
        start = hex_of(table, sniper)
        if sniper.shelter == "none":
            way_out = "Move it into some." if start else "Say what it is in, with cover."
            raise Refusal(f"{sniper.name} needs cover to hide in. {way_out}")
        if start and markers.is_exposed(table, start, [at for _, at in known_enemies(table, sniper)]):
            raise Refusal(f"An enemy is too close for {sniper.name} to hide. Move it away first.")
        return Stealth(sniper, "hide", trial(rules, sniper, "reaction", Modifier(rules.sniper.hide_threat, "hiding")))

    def apply(self, ctx: ActionContext, plan: Stealth) -> Slipped:
        sniper = activate(ctx, ctx.put(plan.sniper), HIDING)
        if not (tried := attempt(ctx, sniper, plan.trial)).passed:
            balk(ctx, sniper, *HIDING.risks)
            return Slipped(plan, tried)
        if not ctx.table.fogged:
            ctx.overlook(sniper)  # everybody saw it go. Fog tells those who did by itself
        sniper = ctx.put(sniper.but(hidden=True, proven=False).with_dummies(()))
        if start := hex_of(ctx.table, sniper):
            markers.lay_dummies(ctx, sniper, start)
        return Slipped(plan, tried)
