"""A campaign's force, as its owner sees and refits it."""

import asyncio
from collections.abc import Sequence
from typing import Literal

from bot.app.caller import Caller
from bot.app.leagues import books
from bot.app.queries import Operation, paged
from bot.app.tables import TableService
from bot.replies.card import Accent, Card, CardButton, Control, Menu
from bot.replies.markup import bold, small, struck
from cogs.forces.wording import level
from cogs.shared.wording import applying, sections
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import HouseRules
from rules.leagues import season
from rules.leagues.campaigner import Campaigner
from rules.leagues.contingent import Contingent
from rules.leagues.league import League


def refit_buttons(league_id: int) -> list[Control]:
    """For a public card."""
    return [
        CardButton("Refit for me", Refit(league=league_id, do="all"), primary=True),
        CardButton("My force", Refit(league=league_id)),
    ]


class Refit(Operation, tag="league.refit"):
    """Show the caller's force, and first do one thing to it."""

    league: int = 0
    do: Literal["look", "mend", "rest", "all", "done"] = "look"
    unit: int = 0  # its place in the force
    again: bool = False  # from the force's own card, which it replaces

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with books.editing_here(service, caller, self.league) as held:
            league, user = held.league, caller.actor.id
            force = _own(league, user, await held.force(user))
            if self.do != "look":
                _require_between_games(league, user)
                force = await asyncio.to_thread(self._done_to, force, league.terms.table.rules)
                held.keep(user, force)
        card = await asyncio.to_thread(_force_card, league, user, force)
        return [card.but(edits=self.again)]

    def _done_to(self, force: Contingent, rules: HouseRules) -> Contingent:
        if self.do in ("all", "done"):
            return force.refitted(rules) if self.do == "all" else force.but(ready=True)
        if self.unit >= len(force.units):
            raise Refusal("That card is of a force that you have changed since. /league refit shows the new one.")
        unit = force.units[self.unit]
        if self.do == "rest":
            return force.with_unit(self.unit, unit.but(resting=not unit.resting))
        return force.with_refit(rules, self.unit)


class ShowForceHistory(Operation, tag="league.history"):
    """What each of the caller's pieces has been through."""

    league: int
    page: int | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with books.editing_here(service, caller, self.league) as held:
            force = _own(held.league, caller.actor.id, await held.force(caller.actor.id))
        lines = [line for it in force.units for line in (bold(it.unit.name), *(it.history or ["It is yet to fight."]))]
        return [paged(Card(lines, headline=f"{force.name}: its history"), self, self.page)]


def _own(league: League, user: UserId, force: Contingent | None) -> Contingent:
    season.require_member(league, user)
    if not (league.terms.campaign and force):
        raise Refusal(f"{league.name} is no campaign: every force is as new in every game.")
    return force


def _is_fighting(league: League, user: UserId) -> bool:
    return any(match.thread and not match.closed for match in league.matches_of(user))


def _require_between_games(league: League, user: UserId) -> None:
    season.require_unfinished(league)
    if _is_fighting(league, user):
        raise Refusal("Your force is in a battle now. Refit it when that is over.")


def _force_card(league: League, user: UserId, force: Contingent) -> Card:
    terms, rules, fighting = league.terms, league.terms.table.rules, _is_fighting(league, user)
    lineup = force.fielded if fighting else force.lineup(rules, terms.points)
    total = sum(force.units[place].price(rules) for place in lineup)
    lines = [line for place, it in enumerate(force.units) for line in _unit_lines(it, rules, fielded=place in lineup)]
    state = "It is in a battle now." if fighting else "It is ready." if force.ready else "Its next game waits for you."
    open_to_change = league.stage != "over" and not fighting
    return Card(
        sections([f"{bold(f'{force.supply:,} supply')} · fields {total:,} of {terms.points:,} points", state], lines),
        [
            *(_controls(league, force) if open_to_change else ()),
            CardButton("History", ShowForceHistory(league=league.id)),
        ],
        headline=f"{force.name}, in {league.name}",
        working=["Reloading is free, and done. Supply that you don't spend is kept."],
        accent=Accent.PLAIN if force.ready else Accent.WAITING,
        private=True,
    )


def _unit_lines(it: Campaigner, rules: HouseRules, *, fielded: bool) -> list[str]:
    job, latest = applying((it.lost_share, f"{_job(it).lower()} for {it.refit_cost(rules):,}")), it.history[-1:]
    if it.is_lost:
        return [" · ".join([f"○ {struck(it.unit.name)}", *job]), *map(small, latest)]
    behind = applying((not fielded, "resting" if it.resting else "no room for it"))
    crew = [it.party[1].piece.name] if it.party[1:] else level(it.unit)
    values = [
        *crew,
        f"{it.experience} XP",
        f"{it.price(rules):,} points",
        *applying((job, f"{it.lost_share:.0%} lost")),
    ]
    name = f"{'◐' if job else '●'} {bold(it.unit.name)}"
    return [" · ".join([name, *job, *behind]), *map(small, [" · ".join(values), *latest])]


def _job(unit: Campaigner) -> str:
    return "Replace" if unit.is_lost else "Repair"


def _controls(league: League, force: Contingent) -> list[Control]:
    refit, units = Refit(league=league.id, again=True), force.units
    costs = force.affordable(league.terms.table.rules)
    jobs = {str(place): f"{_job(units[place])} {units[place].unit.name} for {cost:,}" for place, cost in costs.items()}
    rests = {
        str(place): f"{'Bring back' if it.resting else 'Rest'} {it.unit.name}"
        for place, it in enumerate(units)
        if not it.is_lost
    }
    controls: list[tuple[object, Control]] = [
        (jobs, Menu("Repair or replace…", refit.but(do="mend"), "unit", jobs)),
        (rests, Menu("Rest a piece…", refit.but(do="rest"), "unit", rests)),
        (jobs, CardButton("Refit for me", refit.but(do="all"), primary=True)),
        (not force.ready, CardButton("Done", refit.but(do="done"), primary=not jobs)),
    ]
    return [control for applies, control in controls if applies]
