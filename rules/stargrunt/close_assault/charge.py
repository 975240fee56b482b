"""Closing with the defender, through its final defensive fire."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.map.hexes import Hex
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import strike
from rules.stargrunt.combat.contest import oppose
from rules.stargrunt.combat.fire import UnitFired
from rules.stargrunt.combat.shot import Line, Shot, shot
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.dice import HitDice
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.trials import Trial, Tried, attempt, suppress, trial
from rules.stargrunt.movement.advance import Advance, Approach, advance


@dataclass(frozen=True)
class Charger:
    """A squad that means to go in, and how far it has to go."""

    squad: Squad
    approach: Approach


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


def charge_in(ctx: ActionContext, going: Sequence[Charger], defender: Squad) -> tuple[Charge, ...]:
    """Each squad charges in turn. The defender fires once at most."""
    charges: list[Charge] = []
    for charger in going:
        has_fired = any(made.fire or made.steadied for made in charges)
        charges.append(
            _charge(ctx, _giving_room(ctx.table, charger, going), ctx.latest(defender), may_fire=not has_fired)
        )
    return tuple(charges)


def goals(chargers: Sequence[Charger]) -> set[Hex]:
    return {charger.approach.route.end for charger in chargers if charger.approach.route}


def _giving_room(table: Table, charger: Charger, going: Sequence[Charger]) -> Charger:
    """If it falls short, it stops neither where a friend now stands nor where one is going."""
    if (route := charger.approach.route) is None:
        return charger
    route = replace(route, taken=Router(table, charger.squad).taken | goals(going))
    return Charger(charger.squad, replace(charger.approach, route=route))


def _charge(ctx: ActionContext, charger: Charger, defender: Squad, *, may_fire: bool) -> Charge:
    """One combat move and, if that is short and the squad stands the fire, another. One that is repulsed goes back."""
    squad, approach = ctx.put(ctx.latest(charger.squad).having_moved()), charger.approach
    faces = () if approach.arrives(()) else (ctx.die("move", approach.sides, piece=squad),)
    made = Charge(squad, Advance(approach, faces))
    if may_fire and (fire := _final_fire(rules_of(ctx.table), defender, Charger(squad, approach), faces)):
        made = _face_fire(ctx, made, fire)
        if made.repulsed or not ctx.latest(squad).fit:
            suppress(ctx, squad)
            return made
    return replace(made, advance=advance(ctx, squad, approach, faces))


def chance_all_fall_short(
    rules: StargruntRules, chargers: Sequence[Charger], defender: Squad, *, may_fire: bool = True
) -> Fraction:
    """The chance that none of the squads, charging in turn, gets to a defender that has stood."""
    if not chargers:
        return odds.CERTAIN
    first, *others = chargers
    rest = {fire: chance_all_fall_short(rules, others, defender, may_fire=fire) for fire in {may_fire, False}}
    short = odds.NEVER
    for face in range(1, first.approach.sides + 1):
        fire = _final_fire(rules, defender, first, (face,)) if may_fire else None
        arrives = first.approach.chance((face,)) * (1 - _chance_to_stop(rules, fire) if fire else 1)
        short += (1 - arrives) * rest[may_fire and not fire] / first.approach.sides
    return short


def _final_fire(rules: StargruntRules, defender: Squad, charger: Charger, faces: Sequence[int]) -> Shot | None:
    """The defender's shot at a squad that its first move has left short, and in the open."""
    if (approach := charger.approach).arrives(faces):
        return None
    try:
        return shot(rules, defender, charger.squad, Line((approach.distance or 0) - approach.inches(faces)))
    except Refusal:
        return None


def _test_to_fire(rules: StargruntRules, fire: Shot) -> Trial | None:
    markers = fire.shooter.suppression
    return trial(rules, fire.shooter, "reaction", Modifier(markers, "suppression")) if markers else None


def _test_to_press_on(rules: StargruntRules, fire: Shot, casualties: int) -> Trial:
    return trial(rules, fire.target, "reaction", Modifier(casualties, "casualties"))


def _face_fire(ctx: ActionContext, made: Charge, fire: Shot) -> Charge:
    """It is free, and doesn't suppress."""
    assert isinstance(fire.hit, HitDice)
    rules = rules_of(ctx.table)
    if test := _test_to_fire(rules, fire):
        made = replace(made, steadied=(steadied := attempt(ctx, fire.shooter, test)))
        if not steadied.passed:
            return made
    contested = oppose(ctx, fire.contest, fire.shooter, made.squad)
    volley = strike(ctx, fire.shooter, made.squad, contested, fire.hit)
    made = replace(made, fire=UnitFired(fire, contested, volley))
    if not (volley and volley.casualties and ctx.latest(made.squad).fit):
        return made
    return replace(made, pressed_on=attempt(ctx, made.squad, _test_to_press_on(rules, fire, len(volley.casualties))))


def _chance_to_stop(rules: StargruntRules, fire: Shot) -> Fraction:
    assert isinstance(fire.hit, HitDice)
    stopped, test = odds.NEVER, _test_to_fire(rules, fire)
    for lost, chance in odds.of_casualties(fire.contest, fire.hit).items():
        if lost:
            goes_on = odds.of_passing(_test_to_press_on(rules, fire, lost)) if lost < fire.hit.figures else 0
            stopped += chance * (1 - goes_on)
    return stopped * (odds.of_passing(test) if test else 1)
