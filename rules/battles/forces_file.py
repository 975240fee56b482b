"""Reads a scenario's `forces`, which says how many points each side brings, and the `armies` to pick them from."""

from collections.abc import Mapping, Sequence

from rules.battles import file_values as values
from rules.battles.bringing import picked
from rules.battles.file_values import Attempt, within
from rules.battles.scenario import Brought, Scenario
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT, clean, fold, pick
from rules.engine.models import state
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.map.names import excerpt
from rules.roster.forces import MAX_PIECES, MAX_POINTS, MIN_POINTS, outfitter
from rules.roster.rows import Place, RosterRow

MAX_WEIGHT = 100


def read_forces(
    attempt: Attempt, table: Mapping[str, object], game: Game, rules: HouseRules, priced_by: HouseRules, seed: str
) -> dict[Side, Brought]:
    """Each side's terms, with a force picked for it. Those of a side that has a fault are the least allowed."""
    found: dict[Side, Brought] = {}
    with attempt():
        limits, typed = values.subtable(table, "forces", "North = 2500, South = 1800"), table.get("forces")
        if len(limits) > 2:
            raise Refusal(f"In forces: A battle has two sides, and there are {len(limits):,}.")
        for key, side in zip(limits, typed if isinstance(typed, dict) else (), strict=True):
            found[side := clean(side[:MAX_TEXT])] = Brought(points=MIN_POINTS)
            with attempt(), within("forces"):
                points = values.text(limits, key).replace(",", "")
                found[side] = Brought(points=values.whole_number(points, f"{side}'s", MIN_POINTS, MAX_POINTS))
    with attempt():
        armies = values.subtable(table, "armies", "North = { Hunter = 3, Jaguar = 1 }")
        for key, army in armies.items():
            with attempt(), within("armies"):
                side = pick(excerpt(key), found, "side in forces")
                found[side] = found[side].but(army=_army(army, game, rules))
    for side, terms in found.items():
        with attempt(), within("forces"):
            found[side] = picked(rules, priced_by, game, terms, f"{side}:{seed}")
    return found


def stand_ins(forces: Mapping[Side, Brought]) -> list[RosterRow]:
    """Rows for the picked pieces, so that the scenario is checked with whole sides."""
    pieces = [(side, recruit.piece) for side, force in forces.items() for recruit in force.pieces]
    return [
        RosterRow(_place(side), {"name": f"picked piece {number}", "profile": piece.profile, "side": side})
        for number, (side, piece) in enumerate(pieces, start=1)
    ]


def with_forces(scenario: Scenario, forces: Mapping[Side, Brought]) -> Scenario:
    """The scenario with the forces in place of their stand-ins, which have given each side its spelling."""
    places = {_place(side): force for side, force in forces.items()}
    fixed = [recruit for recruit in scenario.pieces if recruit.place not in places]
    if (count := sum(recruit.count for recruit in fixed)) > (room := state.MAX_PIECES - MAX_PIECES * len(forces)):
        raise Refusal(f"The scenario has {count:,} pieces, and its forces leave room for {room} at most.")
    return scenario.but(
        pieces=fixed,
        forces={recruit.side: places[recruit.place] for recruit in scenario.pieces if recruit.place in places},
    )


def _place(side: Side) -> Place:
    return Place(f"The force of {excerpt(side)}", "key")


def _army(typed: object, game: Game, rules: HouseRules) -> dict[str, int]:
    if not (isinstance(typed, dict) and typed):
        raise Refusal("Each side's goes in braces, with how common each profile is: { Hunter = 3, Jaguar = 1 }.")
    offered: Sequence[str] = [piece.name for piece in outfitter(game).on_offer(rules)]
    return {
        pick(fold(excerpt(key)), offered, "profile to pick"): values.whole_number(
            values.text(typed, key), f"{excerpt(key)}'s share", 1, MAX_WEIGHT
        )
        for key in typed
    }
