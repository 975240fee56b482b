"""Closing with the defender, through its final defensive fire."""

from dataclasses import dataclass, replace

from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.stargrunt.combat.casualties import strike
from rules.stargrunt.combat.contest import oppose
from rules.stargrunt.combat.fire import UnitFired, line_up
from rules.stargrunt.ground.routes import Route
from rules.stargrunt.ground.standing import go
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.trials import Tried, attempt, suppress, trial
from rules.stargrunt.movement.advance import Advance, arrives, inches, move_die


@dataclass(frozen=True)
class Charger:
    """A squad that means to go in, and how far it has to go."""

    squad: Squad
    distance: float | None
    route: Route | None = None


@dataclass(frozen=True)
class Charge:
    """How one squad's charge went."""

    squad: Squad
    advance: Advance
    steadied: Tried | None = None  # a suppressed defender's test to fire
    fire: UnitFired | None = None
    pressed_on: Tried | None = None  # the test after casualties

    @property
    def repulsed(self) -> bool:
        return self.pressed_on is not None and not self.pressed_on.passed

    @property
    def arrived(self) -> bool:
        return self.advance.arrived


def charge(ctx: ActionContext, charger: Charger, defender: Squad, *, may_fire: bool) -> Charge:
    """One combat move and, if that is short and the squad stands the fire, another. One that is repulsed goes back."""
    squad, distance, route = ctx.put(ctx.latest(charger.squad).having_moved()), charger.distance, charger.route
    sides = move_die(squad)
    faces = () if arrives((), distance) else (ctx.die("move", sides, piece=squad),)
    made = Charge(squad, Advance(sides, faces, distance))
    if distance and not made.arrived:
        made = _defensive_fire(ctx, made, defender, distance - inches(faces)) if may_fire else made
        if made.repulsed or not ctx.latest(squad).fit:
            suppress(ctx, squad)
            return made
        made = replace(made, advance=Advance(sides, (*faces, ctx.die("move", sides, piece=squad)), distance))
    if route:
        path = (route if made.arrived else route.within(inches(made.advance.faces))).hexes
        go(ctx, squad, path)
        made = replace(made, advance=replace(made.advance, path=path))
    return made


def _defensive_fire(ctx: ActionContext, made: Charge, defender: Squad, gap: float) -> Charge:
    """It is free, and doesn't suppress. The attackers are caught in the open."""
    try:
        plan = line_up(defender, made.squad, gap, None, "front")
    except Refusal:
        return made
    if defender.suppression:
        steadied = attempt(ctx, defender, trial(defender, "reaction", Modifier(defender.suppression, "suppression")))
        made = replace(made, steadied=steadied)
        if not steadied.passed:
            return made
    contested = oppose(ctx, plan.contest, defender, made.squad)
    volley = (
        strike(ctx, defender, made.squad, contested, plan.blow(made.squad)) if contested.success == "major" else None
    )
    made = replace(made, fire=UnitFired(plan, contested, volley))
    if not (volley and volley.casualties and ctx.latest(made.squad).fit):
        return made
    losses = Modifier(len(volley.casualties), "casualties")
    return replace(made, pressed_on=attempt(ctx, made.squad, trial(made.squad, "reaction", losses)))
