"""How a mission reads and is drawn: its goals and score, a side's secrets, and pieces that come and go."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.replies.card import Accent, Card, describe
from bot.replies.deeds import Score
from bot.replies.markup import bold, side
from cogs.shared.map_picture import Overlay, Region, overlay
from cogs.shared.wording import applying, if_any, sentence, side_does
from cogs.turns.choices import BUTTON, MAIN_BUTTON, Caption, Offer, offer
from rules.core.piece import Side
from rules.core.text import counted, listed
from rules.engine.ground.placing import layout, require_position
from rules.engine.missions.goals import Scored, points
from rules.engine.missions.leaving import LeaveMap, LeftTheMap, exit_at
from rules.engine.missions.reserves import SUPPORT_NOUNS, Arrived
from rules.engine.models.battle import EDGE_NAMES, Absent, Battle, Goal, GoalKind
from rules.engine.view import TableView
from rules.map.edges import OPPOSITE, Edge, rim

_SCORED_FOR: dict[GoalKind, str] = {"hold": "the ground held", "exit": "getting through", "evacuate": "the wounded"}


def in_points(won: float) -> str:
    """As in "2.5 points"."""
    return f"{round(won, 1):g} point{'s' * (round(won, 1) != 1)}"


def known_score(view: TableView, battle: Battle) -> dict[Side, float]:
    """Each side's points as the viewer knows them, with their own first."""
    sides = sorted(battle.forces, key=lambda whose: whose != battle.side_of(view.viewer))
    return {whose: points(view, whose) for whose in sides}


def estimate_mark(view: TableView, battle: Battle) -> str:
    """The mark of a score that a secret could change. Even without fog, reserves are part of a side's price."""
    by_share = any(goal.by_share and goal.kind != "exit" for goal in battle.goals)
    return "~" * (any(force.withheld for force in battle.forces.values()) and (view.fogged or by_share))


def goal_lines(view: TableView, battle: Battle) -> list[str]:
    """A line for each goal, with one for two that are alike, and then the score."""
    sides = defaultdict(list)
    for goal in battle.goals:
        sides[_goal_words(goal)].append(side(view, goal.side))
    lines = [f"{bold('Each side' if whose[1:] else whose[0])}: {words}." for words, whose in sides.items()]
    if battle.goals and view.round:
        mark = estimate_mark(view, battle)
        score = (f"{side(view, whose)} {mark}{won:g}" for whose, won in known_score(view, battle).items())
        lines.append(f"Score: {', '.join(score)}")
    return lines


def _goal_words(goal: Goal) -> str:
    each, named = in_points(goal.points), listed([*if_any(goal.group), *goal.pieces], most=6)
    way = f"off the {EDGE_NAMES[goal.edge]} edge" if goal.edge else ""
    if goal.kind == "hold":
        when = "as every round ends" if goal.each_round else "at the end"
        return f"hold {listed(map(str, goal.hexes))}, for {each}{' each' * (len(goal.hexes) > 1)} {when}"
    if goal.kind == "evacuate":
        return f"carry {f'the wounded of {named}' if named else 'its wounded'} {way}, for {each} a figure"
    whom = named or ("the enemy" if goal.kind == "destroy" else "its force")
    whom += f" ({counted(len(goal.units), 'piece')})" if goal.group else ""
    deed = {"exit": f"get {whom} {way}", "destroy": f"knock out {whom}", "survive": f"keep {whom} in action"}[goal.kind]
    return f"{deed}, for {each}{' each' * (len(goal.units) > 1)}" if named else f"{deed}, for up to {each} by price"


def secret_lines(view: TableView, battle: Battle) -> list[str]:
    """The briefing, support and absent pieces of each side whose secrets the view holds."""
    lines = []
    for whose, force in battle.forces.items():
        support = [counted(left, SUPPORT_NOUNS[kind]) for kind, left in force.support.items() if left]
        secrets = [
            *if_any(force.briefing),
            *applying((force.support, f"Support left: {listed(support) or 'none'}.")),
            *_to_come(force.reserves),
            *applying((force.gone, f"Gone out: {_names(force.gone)}.")),
        ]
        lines += [bold(f"For {side(view, whose)} alone"), *secrets] if secrets else []
    return lines


def _to_come(reserves: Sequence[Absent]) -> Iterator[str]:
    waves = defaultdict(list)
    for each in reserves:
        waves[f"in round {each.round}" if each.round else "on call", each.edge].append(each)
    for (when, edge), wave in list(waves.items())[:6]:
        yield sentence(f"{when}, from the {EDGE_NAMES[edge]}: {_names(wave)}.")


def _names(absent: Sequence[Absent]) -> str:
    return listed((each.unit.name for each in absent), most=6)


@overlay.register
def _edges(battle: Battle, view: TableView) -> Overlay:
    """Both sides' exits, and the entries that the view knows of."""

    def region(whose: Side, edge: Edge, symbol: str, toward: Edge) -> Region:
        hexes = rim(layout(view).terrain, edge)
        return Region(hexes, whose, f"{sentence(symbol)} · {hexes[0]}-{hexes[-1]}", symbol, toward)

    exits = dict.fromkeys((goal.side, goal.edge) for goal in battle.goals if goal.edge)
    entries = dict.fromkeys((whose, it.edge) for whose, force in battle.forces.items() for it in force.reserves)
    regions = [region(whose, edge, "exit", edge) for whose, edge in exits]
    return Overlay(regions=[*regions, *(region(whose, edge, "entry", OPPOSITE[edge]) for whose, edge in entries)])


@offer.register
def _leaving(order: LeaveMap, view: TableView) -> Offer:
    """It is the main button only if it scores, as a casevac arrives on the edge that it leaves by."""
    unit = view.pieces[order.unit]
    way = exit_at(view, unit, require_position(view, unit).hex)
    won = way.points if way else 0
    caption = Caption("Leave the map", f"scores {in_points(won)}" if won else "")
    return Offer(MAIN_BUTTON if won else BUTTON, lambda plan: caption)


@describe.register
def _left(left: LeftTheMap, view: TableView) -> Card:
    return Card(headline=f"{left.unit.name} leaves by the {EDGE_NAMES[left.edge]} edge", facts={"left": left.unit.name})


@describe.register
def _arrived(arrived: Arrived, view: TableView) -> Card:
    known = [unit for unit in arrived.units if view.knows(unit)]
    names = listed((f"{view.latest(unit).name} at {at.hex}" for unit in known if (at := view.position(unit))), most=8)
    return Card([side_does(view, arrived.side, f"brings on {names}.")] if names else [])


@describe.register
def _scored(scored: Scored, view: TableView) -> Card:
    deed = f"scores {in_points(scored.points)} for {_SCORED_FOR[scored.kind]}"
    words = side_does(view, scored.side, deed)
    return Card(headline=words, deeds=[Score(words)], accent=Accent.of(scored.side))
