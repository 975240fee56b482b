"""Tests of nerve, the loss of a leader, and the one morale step that ends every attack."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.dice.silhouette import Modifier, net
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.stargrunt.combat.contest import quality_die
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Confidence, U, Unit

Cause: TypeAlias = Literal["first suppressed", "casualties", "heavy casualties", "leader lost", "overrun"]
Attempt: TypeAlias = Literal["react", "unsuppress", "dig in", "recover"]
Strain: TypeAlias = Literal["artillery or air attack", "untreated", "abandoning wounded"]


@dataclass(frozen=True)
class Trial:
    """A test of nerve: the quality die must exceed LV plus threat."""

    die: Die
    lv: int
    threats: tuple[Modifier, ...]

    @property
    def target(self) -> int:
        return self.lv + net(self.threats)

    def passed_by(self, face: int) -> bool:
        return face > self.target

    def levels_lost_by(self, face: int, collapse: int) -> int:
        return 0 if self.passed_by(face) else collapse if face <= self.target / 2 else 1


@dataclass(frozen=True)
class Tried:
    """A test of nerve, with its die."""

    trial: Trial
    face: int

    @property
    def passed(self) -> bool:
        return self.trial.passed_by(self.face)


@dataclass(frozen=True)
class Attempted(OfUnit[Unit]):
    """The result of an order that is one test of nerve."""

    deed: Attempt
    tried: Tried


@dataclass(frozen=True)
class ConfidenceTested(OfUnit[Unit]):
    """A confidence test, and the level that it left the unit at."""

    tried: Tried
    was: Confidence
    now: Confidence


@dataclass(frozen=True)
class LeaderReplaced(OfUnit[Unit]):
    """The roll for a new leader, and the LV that came of it."""

    face: int
    modifier: Modifier
    was: int
    now: int


def trial(rules: StargruntRules, unit: Unit, purpose: str, *threats: Modifier) -> Trial:
    return Trial(quality_die(rules, unit, purpose), unit.lv, threats)


def nerve_to_assault(rules: StargruntRules, squad: Unit, *threats: Modifier) -> Trial:
    threat = Modifier(rules.assault_threat[squad.confidence], squad.confidence)
    return trial(rules, squad, "reaction", threat, *threats)


def attempt(ctx: ActionContext, unit: Unit, test: Trial) -> Tried:
    return Tried(test, ctx.die(test.die.purpose, test.die.sides, piece=unit))


def suppress(ctx: ActionContext, unit: U) -> U:
    return ctx.put(ctx.latest(unit).suppressed(rules_of(ctx.table)))


def threats_of(rules: StargruntRules, unit: Unit, causes: Iterable[Cause]) -> list[Modifier]:
    """Those of the causes that would make a unit of its motivation take a test."""
    threats = {cause: rules.threats[cause][unit.motivation] for cause in causes}
    return [Modifier(threat, cause) for cause, threat in threats.items() if threat != "no test"]


def check_confidence(
    ctx: ActionContext, unit: Unit, threats: list[Modifier], strains: Iterable[Strain] = ()
) -> ConfidenceTested | None:
    """One test at the highest threat, plus every strain. Strains alone cause none."""
    if not threats:
        return None
    unit, rows = ctx.latest(unit), rules_of(ctx.table).added_threats
    counts = dict.fromkeys(strains, 1) | {"untreated": len(unit.who_is("wounded"))}
    added = [Modifier(rows[strain][unit.motivation] * n, strain) for strain, n in counts.items()]
    worst = max(threats, key=lambda threat: threat.value)
    return take_confidence_test(ctx, unit, worst, *(threat for threat in added if threat.value))


def take_confidence_test(ctx: ActionContext, unit: Unit, *threats: Modifier) -> ConfidenceTested:
    rules, unit = rules_of(ctx.table), ctx.latest(unit)
    tried = attempt(ctx, unit, trial(rules, unit, "confidence", *threats))
    lost = tried.trial.levels_lost_by(tried.face, rules.nerve.collapse)
    shaken = ctx.put(unit.after_losing_nerve(rules, lost)) if lost else unit
    return ConfidenceTested(shaken, tried, unit.confidence, shaken.confidence)


def successor_lv(rules: StargruntRules, fallen: int, total: int) -> int:
    row = rules.succession[fallen]
    if total >= row.better:
        return fallen - 1
    return fallen + 1 if total <= row.worse else fallen


def replace_leader(ctx: ActionContext, unit: Unit) -> LeaderReplaced:
    """A suppression marker and a new LV. The confidence test is the caller's, as it may have other causes."""
    rules, unit = rules_of(ctx.table), suppress(ctx, unit)
    face, modifier = ctx.die("leader", 6, piece=unit), Modifier(rules.quality[unit.quality].succession, unit.quality)
    lv = successor_lv(rules, unit.lv, face + modifier.value)
    led = ctx.put(unit.but(lv=lv, original_lv=unit.original_lv or unit.lv))
    return LeaderReplaced(led, face, modifier, unit.lv, led.lv)


def check_morale(ctx: ActionContext, before: Squad, *causes: Cause, strains: Iterable[Strain] = ()) -> None:
    """After an attack on a squad: a new leader if it needs one, then a single confidence test."""
    squad = ctx.latest(before)
    if not squad.fit:
        return
    lost = len(before.fit) - len(squad.fit)
    suffered: dict[Cause, bool] = {
        "casualties": lost > 0,
        "heavy casualties": lost > len(squad.fit),
        "leader lost": before.led_by not in squad.fit,
    }
    if suffered["leader lost"]:
        ctx.tell(replace_leader(ctx, ctx.put(squad.but(leader=squad.led_by))))
    causes += tuple(cause for cause, applies in suffered.items() if applies)
    threats = threats_of(rules_of(ctx.table), squad, causes)
    if tested := check_confidence(ctx, squad, threats, strains):
        ctx.tell(tested)


def check_fired_on(ctx: ActionContext, before: Squad, strains: Iterable[Strain] = ()) -> None:
    """Test a squad's morale after fire that has suppressed it, which shakes it most the first time."""
    causes: list[Cause] = [] if before.fired_on else ["first suppressed"]
    ctx.put(ctx.latest(before).but(fired_on=True))
    check_morale(ctx, before, *causes, strains=strains)
