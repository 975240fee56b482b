"""What a league needs to know of a battle that is over. It names nobody."""

from typing import Self

from rules.battles.ending import BattleEnded
from rules.core.model import FrozenModel
from rules.core.piece import NewPiece, Side
from rules.leagues.league import Outcome, Result

_GIVING_UP = ("conceded", "claimed", "abandoned")


class Fate(FrozenModel):
    """How one piece that a side brought came out of a battle."""

    piece: NewPiece | None  # None if a correction removed it
    kills: int = 0


class Report(FrozenModel):
    """A fixture's result and, in a campaign, what became of each side's pieces."""

    battle: str  # its name
    result: Result
    fates: tuple[tuple[Fate, ...], ...]  # each side's, in the order of bringing; none if no shot was fired

    @classmethod
    def of(cls, ended: BattleEnded) -> Self:
        """A side that gives up has no strength left, or conceding early would win ties."""
        sides, gave_up = ended.battle.forces, ended.why in _GIVING_UP
        result = Result(
            how="called off" if ended.why == "called off" else "played",
            outcomes=[outcome(side, ended.winner) for side in sides],
            strength=[0 if gave_up and side != ended.winner else float(ended.scores[side].strength) for side in sides],
        )
        return cls(battle=ended.battle.name, result=result, fates=[_fates(ended, side) for side in sides])


def outcome(side: object, winner: object | None) -> Outcome:
    return "draw" if winner is None else "win" if side == winner else "loss"


def _fates(ended: BattleEnded, side: Side) -> list[Fate]:
    battle, force = ended.battle, ended.battle.forces[side]
    if not (battle.fixture and battle.fixture.campaign and battle.stage == "fighting"):
        return []
    known = ended.pieces(side)
    killers = list(battle.kills.values())
    return [Fate(piece=known[it].detached() if it in known else None, kills=killers.count(it)) for it in force.brought]
