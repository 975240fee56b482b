"""Sets a league's battles up: their scenarios, and the forces that take the field in them."""

from collections.abc import Sequence
from contextlib import suppress

from rules.battles.bringing import picked_again, with_pieces
from rules.battles.clock import clock_seconds
from rules.battles.scenario import Scenario
from rules.battles.stock import sized, stock_name, stock_scenario
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import comma_separated
from rules.engine.models.battle import Opponent, Pace
from rules.engine.models.state import Table
from rules.engine.request import Request
from rules.house_rules.campaign import CampaignRules
from rules.leagues.campaigner import Campaigner
from rules.leagues.contingent import Contingent
from rules.leagues.league import Format, Terms
from rules.roster import forces, picking
from rules.roster.forces import MAX_PIECES, Pieces, SavedForce

MAX_SCENARIOS = 12
USUAL_CLOCK = "2d"
_LANDS = 3  # that are tried, for one whose edges have room for both forces


class Proposal(Request):
    """A new league's terms, as typed."""

    format: Format = "round-robin"
    scenario: str | None = None
    points: int | None = None
    pace: Pace = "turns"
    clock: str = USUAL_CLOCK
    campaign: bool = False
    computer: Opponent | None = None

    def terms(self, table: Table, seed: str) -> Terms:
        """For games on an empty table like that one."""
        if self.computer and not self.campaign:
            raise Refusal("The computer plays only in one person's campaign. Add campaign:true, or leave computer out.")
        given = self.model_dump(include={"format", "points", "pace", "campaign", "computer"}, exclude_none=True)
        terms = Terms(scenarios=(), clock=clock_seconds(self.clock), table=table, **given)
        return with_scenarios(terms, self.scenario or ("meeting" if table.game == "stargrunt" else "skirmish"), seed)


def with_scenarios(terms: Terms, typed: str, seed: str) -> Terms:
    """The terms with those scenarios, if they suit. With no points, forces have those of the first that takes any."""
    names = [stock_name(name) for name in comma_separated(typed)]
    if not 0 < len(names) <= MAX_SCENARIOS:
        raise Refusal(f"Name from 1 to {MAX_SCENARIOS} scenarios, with commas between them.")
    trials = (_scenario(terms, name, seed) for name in dict.fromkeys(names))
    open_ones = [scenario for scenario in trials if scenario.forces]
    if not open_ones:
        if terms.points or terms.campaign:
            option = "campaign" if terms.campaign else "points"
            raise Refusal(f"The forces of {names[0]} are fixed. Leave out {option}, or play skirmish or meeting.")
        return terms.but(scenarios=names)
    first = open_ones[0]
    if other := next((scenario for scenario in open_ones if scenario.game != first.game), None):
        raise Refusal(f"No force can fight in both {first.name} and {other.name}, as they are of different games.")
    return terms.but(scenarios=names, game=first.game, points=_largest_limit(first))


def enlisted(terms: Terms, force: SavedForce | None, seed: str) -> Contingent | None:
    """A copy of the force, if it can take the field. With none, one is picked: once, or else for each game."""
    if force is None and not terms.campaign:
        return None
    trials = (_scenario(terms, name, seed) for name in terms.scenarios)
    if (scenario := next((each for each in trials if each.forces), None)) is None:
        raise Refusal("This league's scenarios have fixed forces. Leave out force.")
    side = max(scenario.forces, key=lambda side: scenario.forces[side].points)
    if force is None:
        pieces = picking.filled(terms.table.rules, terms.game, terms.points, (), seed)
        return Contingent(name="Your force", units=Campaigner.enlisted(pieces))
    pieces = force.pieces(terms.table.rules)
    with_pieces(scenario, side, force.name, pieces)
    return Contingent(name=force.name, units=Campaigner.enlisted(pieces))


def battlefield(
    terms: Terms, round_number: int, contingents: Sequence[Contingent | None], seed: str
) -> tuple[Scenario, list[Contingent | None]]:
    """The round's scenario with each side's force in it, and those forces, which now know whom they have fielded.

    A game never waits for room. If no land has it for both forces, both stay behind, and the sides get picked ones.
    """
    for land in range(_LANDS):
        scenario = as_picked = _scenario(terms, terms.scenario(round_number), f"{seed}:{land}")
        with suppress(Refusal):
            marching = list(contingents)
            for place, (side, force) in enumerate(zip(scenario.sides, contingents, strict=True)):
                if force and side in scenario.forces:
                    scenario, marching[place] = _fielding(scenario, side, force, f"{seed}:{side}")
            return scenario, marching
    return as_picked, list(contingents)


def _scenario(terms: Terms, name: str, seed: str) -> Scenario:
    """Its larger side has the league's points, and the other keeps its share of them."""
    rules, points = terms.table.rules, terms.points
    scenario = stock_scenario(name, seed, points if points and name in sized() else None, rules)
    if not (points and scenario.forces) or (usual := _largest_limit(scenario)) == points:
        return scenario
    limits = {side: it.but(points=it.points * points // usual) for side, it in scenario.forces.items()}
    return picked_again(scenario.but(forces=limits), seed)


def _largest_limit(scenario: Scenario) -> int:
    return max(terms.points for terms in scenario.forces.values())


def _fielding(scenario: Scenario, side: Side, force: Contingent, seed: str) -> tuple[Scenario, Contingent]:
    """Pieces are lent to make up a force that is worn down, or to use the room of one that is too dear to come.

    A force with nothing to field leaves the side to the one that was picked for it.
    """
    rules, limit = scenario.rules, scenario.forces[side].points
    lineup = force.lineup(rules, limit)
    units = [force.units[place] for place in lineup]
    pieces = _together(units)
    owned = sum(unit.worth(rules) for unit in force.units if not unit.resting)
    short = max(owned, rules.section(CampaignRules).least * limit) - sum(unit.worth(rules) for unit in units)
    points = min(int(short), limit - forces.total(rules, pieces))
    lent = picking.picks(rules, scenario.game, points, seed, room=MAX_PIECES - len(pieces)) if points > 0 else []
    pieces = picking.with_picks(rules, scenario.game, pieces, lent)
    if not any(it.piece.fighting_strength for it in pieces):
        return scenario, force
    return with_pieces(scenario, side, force.name, pieces), force.but(fielded=lineup)


def _together(units: Sequence[Campaigner]) -> Pieces:
    """A squad whose carrier stays behind walks."""
    names = {unit.unit.name for unit in units}
    return tuple(it if it.aboard in names else it.but(aboard=None) for unit in units for it in unit.party)
