"""One piece's service in a campaign: its damage, its experience and its history."""

from typing import Self

from rules.core.model import FrozenModel
from rules.core.piece import NewPiece, Piece
from rules.core.text import counted
from rules.engine.interfaces.outfitting import Outfitter
from rules.engine.interfaces.ruleset import price, ruleset_of
from rules.engine.models.house_rules import HouseRules
from rules.house_rules.campaign import CampaignRules
from rules.leagues.reports import Fate
from rules.roster.building import RosterPiece
from rules.roster.forces import Pieces


class Campaigner(FrozenModel):
    """A unit of a campaign's force, with any pilot of its own."""

    party: Pieces  # as they now are; the unit first
    as_enlisted: NewPiece  # the unit, for a replacement to be like
    experience: int = 0
    history: tuple[str, ...] = ()
    resting: bool = False  # its owner would rather it stayed behind

    @classmethod
    def enlisted(cls, pieces: Pieces) -> list[Self]:
        by_name, pilots = {it.piece.name: it for it in pieces}, {it.pilot for it in pieces}
        units = (it for it in pieces if it.piece.name not in pilots)
        return [cls(party=(it, by_name[it.pilot]) if it.pilot else (it,), as_enlisted=it.piece) for it in units]

    @property
    def unit(self) -> Piece:
        return self.party[0].piece

    @property
    def is_lost(self) -> bool:
        return any(it.piece.out_of_action for it in self.party)

    @property
    def lost_share(self) -> float:
        return 1 if self.is_lost else max(_outfitter(it.piece).lost_share(it.piece) for it in self.party)

    def price(self, rules: HouseRules) -> int:
        """As new, at the level that it has reached."""
        return price(rules, *(it.piece for it in self.party))

    def worth(self, rules: HouseRules) -> float:
        return self.price(rules) * (1 - self.lost_share)

    def refit_cost(self, rules: HouseRules) -> int:
        if self.is_lost:
            return self.refitted().price(rules)
        return round(rules.section(CampaignRules).repair * self.lost_share * self.price(rules))

    def refitted(self) -> Self:
        """Repaired or, if it is lost, replaced. A replacement takes its name, and none of its experience."""
        fresh = self._with_unit(self.as_enlisted).but(experience=0) if self.is_lost else self
        return fresh.but(party=[it.but(piece=it.piece.restored()) for it in fresh.party])

    def after_battle(self, rules: HouseRules, occasion: str, fates: list[Fate]) -> Self:
        """`fates` are its party's."""
        worn = self.but(party=[_worn(it, fate) for it, fate in zip(self.party, fates, strict=True)])
        kills, campaign = sum(fate.kills for fate in fates), rules.section(CampaignRules)
        state = "lost" if worn.is_lost else "damaged" if worn.lost_share > self.lost_share else "unharmed"
        news = [*([counted(kills, "kill")] if kills else []), state]
        if not worn.is_lost:
            worn = worn.but(experience=self.experience + campaign.survival + campaign.kill * kills)
            rises = sum(self.experience < needed <= worn.experience for needed in campaign.rise.values())
            if level := self._level_above(rules, rises):
                worn = worn._with_unit(_outfitter(self.unit).levels(rules, worn.unit)[level])
                news.append(f"now {level}")
        return worn.but(history=(*self.history, f"{occasion}: {', '.join(news)}"))

    def _level_above(self, rules: HouseRules, steps: int) -> str | None:
        """None if it gets no higher. A pilot has a sheet, and no level."""
        outfitter = _outfitter(self.unit)
        levels, now = list(outfitter.levels(rules, self.unit)), getattr(self.unit, outfitter.level_noun, None)
        higher = levels[levels.index(now) + 1 :][:steps] if now in levels and not self.party[1:] else []
        return higher[-1] if higher else None

    def _with_unit(self, unit: Piece) -> Self:
        return self.but(party=(self.party[0].but(piece=unit), *self.party[1:]))


def _outfitter(piece: Piece) -> Outfitter[Piece]:
    return ruleset_of(piece).outfitter


def _worn(recruit: RosterPiece, fate: Fate) -> RosterPiece:
    return recruit.but(piece=_outfitter(recruit.piece).worn(recruit.piece, fate.piece)) if fate.piece else recruit
