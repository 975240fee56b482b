"""A sniper's shot: at one figure, and from hiding."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core.refusals import Refusal
from rules.dice.chances import die, through
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import Casualty, roll_hits, wound
from rules.stargrunt.combat.contest import Contested, oppose
from rules.stargrunt.combat.fire import after_fire, open_fire
from rules.stargrunt.combat.odds import AttackOdds
from rules.stargrunt.combat.penetration import Penetration, penetrate
from rules.stargrunt.combat.shot import Shot, as_fired
from rules.stargrunt.ground.markers import show
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import HitDice, HitEffect, Pierce, harm
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import check_fired_on, suppress
from rules.stargrunt.snipers.sniper import Sniper
from rules.stargrunt.turn.acting import Effort, activate, report


@dataclass(frozen=True)
class AimedShot(Shot):
    """A sniper's fire, worked out up to the dice."""

    figure: int | None = None  # whom a major success hits, in a squad

    @property
    def effort(self) -> Effort:
        return super().effort._replace(quiet=True)

    @property
    def multiple(self) -> int:
        return self.battery.impact.multiple or 1

    def harm(self, impact: int, armor: int) -> HitEffect:
        assert isinstance(self.hit, HitDice)
        return harm(impact * self.multiple, armor, self.hit.kill_multiple)

    @property
    def odds(self) -> AttackOdds:
        if isinstance(self.hit, Pierce):
            return super().odds
        successes = odds.of_success(self.contest)
        hurts = 1 - through(self.harm, die(self.hit.impact.sides), die(self.hit.armor.sides)).get("none", Fraction(0))
        at_random, chosen = successes["minor"] * hurts, successes["major"] * hurts
        outcomes = {
            "suppressed, nobody hurt": 1 - at_random - chosen,
            "minor: a casualty at random": at_random,
            "major: the chosen casualty": chosen,
        }
        return AttackOdds(outcomes, 1, float(at_random + chosen))


@dataclass(frozen=True)
class PickedOff:
    """A sniper's hit on one figure."""

    who: str
    pick: int | None  # the die that chose, unless the sniper did or there was no choice
    blow: HitDice
    multiple: int
    impact: int  # before the multiple
    armor: int
    casualties: tuple[Casualty, ...]


@dataclass(frozen=True)
class Sniped(InSight):
    """A sniper has fired. It holds nothing of one that is still hidden, so that its target can be told."""

    sniper: Unit | None
    target: Unit
    contested: Contested
    effect: PickedOff | Penetration | None

    def named(self) -> Mentions:
        return self.sniper, self.target


@as_fired.register
def _aimed(sniper: Sniper, rules: StargruntRules, usual: Shot, figure: int | None) -> AimedShot:
    target = usual.target
    if not isinstance(target, Squad):
        if figure:
            raise Refusal(f"{target.name}'s crew are under cover. Leave figure out.")
        return AimedShot(**vars(usual))
    if figure and figure not in target.fit:
        raise Refusal(f"{target.name} has no fit figure {figure}. /show has them in order, from 1.")
    return AimedShot(**vars(usual), figure=figure or target.led_by)


@open_fire.register
def _snipe(plan: AimedShot, ctx: ActionContext) -> Sniped:
    sniper, target = activate(ctx, plan.shooter, plan.effort), ctx.put(plan.target)
    ctx.overlook(sniper)
    contested = oppose(ctx, plan.contest, sniper, target)
    if contested.faces[0] <= rules_of(ctx.table).sniper.reveals:
        sniper = show(ctx, sniper)
    if sniper.hidden:
        ctx.again = None  # the button would hold its id, and the range
    effect: PickedOff | Penetration | None = None
    hit = contested.success != "none"
    if hit or not target.driven or target.travelling:
        suppress(ctx, target)
    match plan.hit, target:
        case HitDice() as blow, Squad() as squad:
            effect = _pick_off(ctx, plan, blow, chosen=contested.success == "major") if hit else None
            check_fired_on(ctx, squad)
        case Pierce() as pierce, Afv() as vehicle if hit:
            effect = penetrate(ctx, sniper, vehicle, pierce, contested.success)
    after_fire(ctx, plan, hit=hit)
    report(ctx, target)
    return Sniped(None if sniper.hidden else sniper, target, contested, effect)


def _pick_off(ctx: ActionContext, plan: AimedShot, blow: HitDice, *, chosen: bool) -> PickedOff:
    squad, fit = plan.target, plan.target.fit
    pick = ctx.die("figure", len(fit), piece=squad) if fit[1:] and not chosen else None
    figure = fit[pick - 1] if pick else plan.figure or fit[0]
    [(impact, armor)] = roll_hits(ctx, blow, 1, squad, plan.shooter)
    casualties = wound(ctx, squad, [(figure, plan.harm(impact, armor))])
    return PickedOff(squad.called(figure), pick, blow, plan.multiple, impact, armor, casualties)
