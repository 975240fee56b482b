"""Morale on request, for what happens away from the bot, and a unit's ways to recover."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.refusals import NeedsChoice, Refusal
from rules.dice.silhouette import Modifier
from rules.engine.scene import Scene
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import TABLES, Confidence, Cover, Unit
from rules.stargrunt.morale.trials import (
    Cause,
    ConfidenceTested,
    LeaderReplaced,
    Strain,
    Tried,
    attempt,
    check_confidence,
    replace_leader,
    threats_of,
    trial,
)
from rules.stargrunt.turn import Order, activate, as_seen, assume, own, report

MAX_THREAT = 9

Threat: TypeAlias = Annotated[int, Field(ge=0, le=MAX_THREAT)]

CAUSES: dict[Cause, str] = {
    "first suppressed": "Suppressed by fire for the first time",
    "casualties": "Casualties from fire",
    "heavy casualties": "More casualties than survivors",
    "leader lost": "Its leader is a casualty",
    "overrun": "Overrun by a vehicle",
}


@dataclass(frozen=True)
class LeaderLost:
    replaced: LeaderReplaced


class LoseLeader(Order, tag="LoseLeader"):
    squad: str

    @property
    def command(self) -> str:
        return "squad leader-loss"

    def run(self, scene: Scene) -> LeaderLost:
        unit = own(scene, self.squad, Unit)
        replaced = replace_leader(scene, unit)
        if tested := check_confidence(scene, unit, threats_of(unit, ["leader lost"])):
            scene.tell(tested)
        report(scene, unit)
        return LeaderLost(replaced)


@dataclass(frozen=True)
class ConfidenceChecked:
    unit: Unit
    tested: ConfidenceTested | None  # none, if its motivation spares it


class CheckConfidence(Order, tag="CheckConfidence"):
    squad: str
    threat: Threat | None = None
    cause: Cause | None = None
    artillery: bool = False
    abandoning: bool = False

    @property
    def command(self) -> str:
        return "squad confidence"

    def run(self, scene: Scene) -> ConfidenceChecked:
        unit = own(scene, self.squad, Unit)
        if self.threat is None and self.cause is None:
            raise NeedsChoice(f"What happened to {unit.name}?", "cause", {str(c): words for c, words in CAUSES.items()})
        given = [] if self.threat is None else [Modifier(self.threat, "threat")]
        strains: dict[Strain, bool] = {"artillery or air attack": self.artillery, "abandoning wounded": self.abandoning}
        threats = given + threats_of(unit, [self.cause] if self.cause else [])
        tested = check_confidence(scene, unit, threats, (strain for strain, under in strains.items() if under))
        report(scene, unit)
        return ConfidenceChecked(unit, tested)


@dataclass(frozen=True)
class Reacted:
    unit: Unit
    tried: Tried


class CheckReaction(Order, tag="CheckReaction"):
    squad: str
    threat: Threat | None = None

    @property
    def command(self) -> str:
        return "squad reaction"

    def run(self, scene: Scene) -> Reacted:
        unit = own(scene, self.squad, Unit)
        assume(scene, {"threat 0": self.threat is None})
        return Reacted(unit, attempt(scene, unit, trial(unit, "reaction", Modifier(self.threat or 0, "threat"))))


@dataclass(frozen=True)
class Rallied:
    unit: Unit
    tried: Tried
    now: Confidence


class Rally(Order, tag="Rally"):
    squad: str
    leader: str | None = None

    @property
    def command(self) -> str:
        return "squad rally"

    def run(self, scene: Scene) -> Rallied:
        unit = own(scene, self.squad, Unit)
        if unit.confidence == "Confident":
            raise Refusal(f"{unit.name} is Confident already. Name a unit that has lost confidence.")
        leader = activate(scene, own(scene, self.leader, Unit, "leader") if self.leader else unit)
        assume(scene, {"rallied by its own leader": not self.leader})
        unit = scene.reveal(unit)
        tried = attempt(scene, unit, trial(unit, "rally", Modifier(leader.lv, "rallying leader")))
        unit = scene.put(unit.heartened(1)) if tried.passed else unit
        report(scene, unit)
        return Rallied(unit, tried, unit.confidence)


@dataclass(frozen=True)
class Unsuppressed:
    unit: Unit
    tried: Tried


class Unsuppress(Order, tag="Unsuppress"):
    squad: str

    @property
    def command(self) -> str:
        return "squad unsuppress"

    def run(self, scene: Scene) -> Unsuppressed:
        unit = own(scene, self.squad, Unit)
        if not unit.suppression:
            raise Refusal(f"{unit.name} has no suppression marker, so it is free to act.")
        unit = activate(scene, unit)
        tried = attempt(scene, unit, trial(unit, "unsuppress"))
        if tried.passed:
            scene.put(unit.but(suppression=unit.suppression - 1))
        report(scene, unit)
        return Unsuppressed(unit, tried)


@dataclass(frozen=True)
class Positioned:
    squad: Squad
    tried: Tried


class TakePosition(Order, tag="TakePosition"):
    squad: str
    cover: Cover | None = None
    defences: bool | None = None

    @property
    def command(self) -> str:
        return "squad position"

    def run(self, scene: Scene) -> Positioned:
        squad = own(scene, self.squad, Squad)
        if squad.in_position:
            raise Refusal(f"{squad.name} is in position already, and stays so until it moves.")
        squad = as_seen(scene, activate(scene, squad), cover=self.cover, defences=self.defences)
        ground = "in the open" if squad.shelter == "none" else f"in {squad.shelter} cover"
        assume(scene, {ground: self.cover is None and not self.defences})
        threat = Modifier(TABLES["position_threat"][squad.shelter], ground)
        tried = attempt(scene, squad, trial(squad, "reaction", threat))
        report(scene, scene.put(squad.but(in_position=tried.passed)))
        return Positioned(squad, tried)
