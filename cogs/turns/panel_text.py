"""A panel's text and picture."""

from collections.abc import Collection, Sequence
from textwrap import shorten

from bot.app.post.news import News
from bot.replies.card import Accent, Card, Drawing
from bot.replies.fitting import clipped
from bot.replies.markup import bold, italic
from cogs.battle.missions import estimate_mark, goal_lines, known_score, secret_lines
from cogs.shared.map_picture import drawing, map_in_words
from cogs.shared.wording import applying, sections, sentence
from cogs.turns.choices import Caption, UnitPanel, order_words
from cogs.turns.waits import round_of, waiting_lines
from rules.battles.deployment import Deployment
from rules.battles.plans.draft import sealed_plan
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.ground.threats import enemies_seen
from rules.engine.orders.deferred import Deferred
from rules.engine.orders.listing import Turn
from rules.engine.turns.activation import KeptActivation
from rules.engine.view import TableView
from rules.map.hexes import Hex

IN_RANGE = 8  # hexes: the picture has all enemies so near, and the nearest if it is within twice that
BRIEFING_ROOM = 140  # characters
FORCES_ROOM = 3000  # characters

# These stay on the screen after the bot has played, so they show nothing that its turn could change.
HANDED_OVER = Card(
    [f"Its answer goes in the channel. Then press {italic('Take turn')} there, or {italic('Refresh')} here."],
    headline="Over to the computer",
)
BEING_PLAYED = Card(
    [f"The report goes in the channel. Then press {italic('Take turn')} there, or {italic('Refresh')} here."],
    headline="Your orders are being played",
)


def panel_text(turn: Turn, asked: Card | None, about: UnitPanel) -> Card:
    """`asked` is the prompt of the turn's decision, if it has one."""
    view, unit = pictured(turn), turn.unit
    said = asked or Card(waiting_lines(view), headline="" if turn.due else "Waiting")
    status = _status(view, unit, about, named=bool(said.headline))
    advice = about.tip if isinstance(turn.decision, KeptActivation) else ()
    return Card(
        headline=said.headline or (unit.name if unit else ""),
        lines=[*status, *said.lines, *_waiting_orders(view), *advice, *_briefing(turn)],
        accent=Accent.WAITING if asked else Accent.PLAIN,
    )


def forces_text(turn: Turn) -> Card:
    """The whole picture and its key, with any mission and the map in words."""
    view = pictured(turn)
    mission = [*goal_lines(view, view.battle), *secret_lines(view, view.battle)] if view.battle else []
    lines = clipped(sections(mission, map_in_words(view)), FORCES_ROOM, "/map show has the rest.")
    return Card(lines, headline="Forces", drawing=drawing(view, turn.unit, key=True))


def picture(turn: Turn, reach: Collection[Hex], shown: Sequence[Caption], news: News) -> Drawing | None:
    """Round the unit, its targets and any news, with the hexes of the menu shown. A reach's are numbered."""
    view, unit = pictured(turn), turn.unit
    hexes = [caption.hex for caption in shown if caption.hex]
    marks: dict[str, object] = {
        "numbered" if reach else "marked": hexes,
        "marked_walls": [each.wall for each in shown if each.wall],
    }
    happened = [place for shot in news.shots for place in (shot.start, shot.end)]
    happened += [place for trail in news.trails for place in trail.hexes]
    marks |= {"trails": news.trails, "shots": news.shots} if happened else {}
    at = unit and view.position(unit)
    if not (unit and at and view.round):
        return drawing(view, unit, **marks)
    enemies = sorted((place for _, place in enemies_seen(view, unit)), key=at.hex.distance)
    targets = [place for place in enemies if at.hex.distance(place) <= IN_RANGE * (2 if place == enemies[0] else 1)]
    return drawing(view, unit, reach=reach, around=[at.hex, *(hexes or reach), *targets, *happened], **marks)


def pictured(turn: Turn) -> TableView:
    return turn.due.drafted(turn.view) if isinstance(turn.due, Deployment) else turn.view


def _status(view: TableView, unit: Piece | None, about: UnitPanel, *, named: bool) -> list[str]:
    at = unit and view.position(unit)
    parts = applying((unit and named, bold(unit.name) if unit else ""))
    parts += [f"{at.hex} facing {at.facing}" if at.facing else str(at.hex)] if at else []
    parts += [*about.status, *applying((unit and unit.id in view.turns.overwatch, "on overwatch"))]
    progress = [round_of(view), *score_words(view)] if view.round else []
    return [sentence(" · ".join(line)) for line in (parts, progress) if line]


def score_words(view: TableView) -> list[str]:
    """The points, or with no goals the objectives held, as far as the viewer knows. Their own side comes first."""
    if not (view.battle and (view.battle.goals or view.battle.objectives)):
        return []
    battle = view.battle
    scores, mark = known_score(view, battle), estimate_mark(view, battle) if battle.goals else ""
    names = ("you", "them") if battle.side_of(view.viewer) else map(view.side_name, scores)
    score = ", ".join(f"{name} {mark}{won:g}" for name, won in zip(names, scores.values(), strict=True))
    return [f"{'score' if battle.goals else 'objectives'}: {score}"]


def _briefing(turn: Turn) -> list[str]:
    """The side's secrets in full until the fighting starts, then how its briefing begins, until round 1 outdates it."""
    view = turn.view
    if view.round > 1 or not (view.battle and (own := view.battle.side_of(view.viewer))):
        return []
    if not (view.turns.group or isinstance(turn.decision, KeptActivation)):
        return secret_lines(view, view.battle)
    briefing = view.battle.forces[own].briefing
    return applying((briefing, italic(shorten(briefing, BRIEFING_ROOM, placeholder="…"))))


def _waiting_orders(view: TableView) -> list[str]:
    given = [order_words(order.action, view) for order in view.waiting(Deferred).values()]
    plan = sealed_plan(view)
    return applying(
        (given, f"Your secret orders: {listed(given, most=2)}."),
        (plan and not plan.stopped, f"Your orders for round {plan and plan.round} are sent."),
    )
