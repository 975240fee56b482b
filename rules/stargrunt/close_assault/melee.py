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
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import TABLES, Health
from rules.stargrunt.morale.trials import ConfidenceTested, take_confidence_test

FATES: dict[int, Health] = {
    1: "dead",
    2: "dead",
    3: "wounded",
    4: "wounded",
    5: "fit",
    6: "fit",
}  # the last two stunned


class Figure(NamedTuple):
    """One figure of a squad."""

    squad: PieceId
    number: int


@dataclass(frozen=True)
class Hands:
    """One squad's dice in a round."""

    squad: Squad
    die: Die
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


def hand_die(squad: Squad, *, receiving: bool = False) -> Die:
    """Cover counts only for a squad that is receiving a charge, in the first round."""
    die = quality_die(squad, "melee").shifted(TABLES["close_combat"][squad.close_combat], squad.close_combat)
    return die.shifted(+1, "defending cover", when=receiving and (squad.shelter != "none" or squad.in_position))


def pairings(one: Sequence[Figure], other: Sequence[Figure]) -> list[tuple[Figure, Figure]]:
    """The larger side's surplus goes round the smaller's figures in order."""
    return list(zip(one, cycle(other)) if len(one) >= len(other) else zip(cycle(one), other))


class _Melee:
    """Who is down, and who has broken off."""

    def __init__(self, ctx: ActionContext, attackers: Sequence[Squad], defender: Squad) -> None:
        self._ctx, self._defender = ctx, defender
        self.sides = attackers, [defender]
        self._down: list[Figure] = []
        self.broke: list[Squad] = []

    def standing(self, side: Sequence[Squad]) -> list[Figure]:
        """Leaders last, so that they are the last to be outnumbered."""
        fighting = (squad for squad in side if squad not in self.broke)
        figures = [(number == squad.led_by, Figure(squad.id, number)) for squad in fighting for number in squad.fit]
        return [figure for _, figure in sorted(figures, key=itemgetter(0)) if figure not in self._down]

    def exchange(self, *, first: bool) -> tuple[Hands, ...]:
        (attackers, _), defender = self.sides, self._defender
        engaged = [squad for squad in attackers if self.standing([squad])]
        own = hand_die(defender, receiving=first)
        dice = [(squad, hand_die(squad).open_to(own)) for squad in engaged]
        dice.append((defender, own.open_to(hand_die(engaged[0]))))
        scores: dict[Figure, int] = {}
        thrown = []
        for squad, die in dice:
            figures = self.standing([squad])
            faces = self._ctx.roll(
                "defenders" if squad is defender else "attackers", die.sides, len(figures), piece=squad
            )
            scores |= {
                figure: face * (2 if squad.power_armored else 1) for figure, face in zip(figures, faces, strict=True)
            }
            thrown.append((squad, die, faces))
        duels = pairings(*map(self.standing, self.sides))
        beaten = list({min(pair, key=scores.__getitem__): None for pair in duels if scores[pair[0]] != scores[pair[1]]})
        self._down += beaten
        return tuple(
            Hands(squad, die, faces, sum(it.squad == squad.id for it in beaten)) for squad, die, faces in thrown
        )

    def test_nerves(self) -> Iterator[ConfidenceTested]:
        """The side with more down tests first, and on a tie the defender."""
        for side in sorted(self.sides, key=lambda side: (-self._losses(side), self._defender not in side)):
            for squad in side:
                if not (all(map(self.standing, self.sides)) and self.standing([squad])):
                    continue
                alone = [Modifier(1, "a friend has broken off")] if any(other in self.broke for other in side) else []
                tested = take_confidence_test(self._ctx, squad, Modifier(self._losses(side), "down"), *alone)
                self.broke += [] if tested.tried.passed else [squad]
                yield tested

    def settle(self, squad: Squad, *, lost: bool) -> tuple[Squad, tuple[int, ...], tuple[Casualty, ...]]:
        fallen = [figure.number for figure in self._down if figure.squad == squad.id]
        faces = self._ctx.roll("fate", 6, len(fallen), piece=squad) if fallen else ()
        fates: dict[int, Health] = {
            number: "captured" if lost and FATES[face] != "dead" else FATES[face]
            for number, face in zip(fallen, faces, strict=True)
        }
        return (
            squad,
            faces,
            set_health(self._ctx, squad, {number: fate for number, fate in fates.items() if fate != "fit"}),
        )

    def _losses(self, side: Sequence[Squad]) -> int:
        return sum(figure.squad == squad.id for figure in self._down for squad in side)
