"""Hand to hand: pairing figures off, round after round, and what becomes of those who go down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from operator import itemgetter
from typing import NamedTuple

from rules.core.piece import PieceId
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.stargrunt.combat.casualties import Casualty, set_health
from rules.stargrunt.combat.contest import quality_die
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Health
from rules.stargrunt.morale.trials import ConfidenceTested, take_confidence_test


class Figure(NamedTuple):
    """One figure of a squad."""

    squad: PieceId
    number: int


@dataclass(frozen=True)
class Hands:
    """One squad's dice in a round."""

    squad: Squad
    die: Die
    multiple: int  # of each face
    faces: tuple[int, ...]
    down: int


@dataclass(frozen=True)
class Bout:
    """One round of fighting, and the tests that followed it."""

    hands: tuple[Hands, ...]
    tests: tuple[ConfidenceTested, ...]


@dataclass(frozen=True)
class Fought:
    """The whole of the fighting."""

    bouts: tuple[Bout, ...]
    attackers_won: bool
    broke: tuple[Squad, ...]  # who must fall back
    fates: tuple[tuple[Squad, tuple[int, ...], tuple[Casualty, ...]], ...]  # each squad's rolls, and what they came to


def fight(ctx: ActionContext, attackers: Sequence[Squad], defender: Squad) -> Fought:
    melee = _Melee(ctx, attackers, defender)
    bouts: list[Bout] = []
    while all(map(melee.standing, melee.sides)):
        bouts.append(Bout(melee.exchange(first=not bouts), tuple(melee.test_nerves())))
    won = bool(melee.standing(attackers))
    fates = (
        melee.settle(squad, lost=squad in melee.broke or not melee.standing(side))
        for side in melee.sides
        for squad in side
    )
    return Fought(tuple(bouts), won, tuple(melee.broke), tuple(fate for fate in fates if fate[1]))


def hand_multiple(rules: StargruntRules, squad: Squad) -> int:
    return rules.close_assault.power_armor_roll if squad.power_armored else 1


def fate_of(rules: StargruntRules, face: int) -> Health:
    """What becomes of a figure that is down. One that is only stunned is fit afterwards."""
    return "dead" if face <= rules.close_assault.dead else "fit" if face >= rules.close_assault.stunned else "wounded"


def hand_die(rules: StargruntRules, squad: Squad, *, receiving: bool = False) -> Die:
    """Cover counts only for a squad that is receiving a charge, in the first round."""
    die = quality_die(rules, squad, "melee").shifted(rules.close_combat[squad.close_combat], squad.close_combat)
    sheltered = squad.shelter != "none" or squad.in_position
    return die.shifted(rules.close_assault.cover, "defending cover", when=receiving and sheltered)


def pairings(one: Sequence[Figure], other: Sequence[Figure]) -> list[tuple[Figure, Figure]]:
    """The larger side's surplus goes round the smaller's figures in order."""
    return list(zip(one, cycle(other)) if len(one) >= len(other) else zip(cycle(one), other))


class _Melee:
    """Who is down, and who has broken off."""

    def __init__(self, ctx: ActionContext, attackers: Sequence[Squad], defender: Squad) -> None:
        self._ctx, self._rules, self._defender = ctx, rules_of(ctx.table), defender
        self.sides = attackers, [defender]
        self._down: list[Figure] = []
        self.broke: list[Squad] = []

    def standing(self, side: Sequence[Squad]) -> list[Figure]:
        """Leaders last, so that they are the last to be outnumbered."""
        fighting = (squad for squad in side if squad not in self.broke)
        figures = [(number == squad.led_by, Figure(squad.id, number)) for squad in fighting for number in squad.fit]
        return [figure for _, figure in sorted(figures, key=itemgetter(0)) if figure not in self._down]

    def exchange(self, *, first: bool) -> tuple[Hands, ...]:
        (attackers, _), rules, defender = self.sides, self._rules, self._defender
        engaged = [squad for squad in attackers if self.standing([squad])]
        own = hand_die(rules, defender, receiving=first)
        dice = [(squad, hand_die(rules, squad).open_to(own)) for squad in engaged]
        dice.append((defender, own.open_to(hand_die(rules, engaged[0]))))
        scores: dict[Figure, int] = {}
        thrown = []
        for squad, die in dice:
            figures, multiple = self.standing([squad]), hand_multiple(rules, squad)
            faces = self._ctx.roll(
                "defenders" if squad is defender else "attackers", die.sides, len(figures), piece=squad
            )
            scores |= {figure: face * multiple for figure, face in zip(figures, faces, strict=True)}
            thrown.append((squad, die, multiple, faces))
        duels = pairings(*map(self.standing, self.sides))
        beaten = list({min(pair, key=scores.__getitem__): None for pair in duels if scores[pair[0]] != scores[pair[1]]})
        self._down += beaten
        return tuple(
            Hands(squad, die, multiple, faces, sum(it.squad == squad.id for it in beaten))
            for squad, die, multiple, faces in thrown
        )

    def test_nerves(self) -> Iterator[ConfidenceTested]:
        """The side with more down tests first, and on a tie the defender."""
        abandoned = Modifier(self._rules.close_assault.friend_broke, "a friend has broken off")
        for side in sorted(self.sides, key=lambda side: (-self._losses(side), self._defender not in side)):
            for squad in side:
                if not (all(map(self.standing, self.sides)) and self.standing([squad])):
                    continue
                alone = [abandoned] if any(other in self.broke for other in side) else []
                tested = take_confidence_test(self._ctx, squad, Modifier(self._losses(side), "down"), *alone)
                self.broke += [] if tested.tried.passed else [squad]
                yield tested

    def settle(self, squad: Squad, *, lost: bool) -> tuple[Squad, tuple[int, ...], tuple[Casualty, ...]]:
        fallen = [figure.number for figure in self._down if figure.squad == squad.id]
        faces = self._ctx.roll("fate", 6, len(fallen), piece=squad) if fallen else ()
        rolled = {number: fate_of(self._rules, face) for number, face in zip(fallen, faces, strict=True)}
        fates: dict[int, Health] = {n: "captured" if lost and fate != "dead" else fate for n, fate in rolled.items()}
        return (
            squad,
            faces,
            set_health(self._ctx, squad, {number: fate for number, fate in fates.items() if fate != "fit"}),
        )

    def _losses(self, side: Sequence[Squad]) -> int:
        return sum(figure.squad == squad.id for figure in self._down for squad in side)
