"""What a panel says and shows, apart from its controls."""

from collections.abc import Collection

from bot.replies.card import Accent, Card, Drawing
from bot.replies.fitting import clipped
from bot.replies.markup import bold, italic
from cogs.shared.map_picture import drawing, twin
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import order_words, prompt, readiness, tip
from cogs.turns.waits import round_of, waiting_lines
from rules.battles.deployment import Deployment
from rules.core.piece import Piece
from rules.engine.ground.threats import enemies_seen
from rules.engine.orders import Turn
from rules.engine.turns.deferring import Deferred
from rules.engine.view import TableView
from rules.map.hexes import Hex

IN_RANGE = 8  # hexes: enemies that are farther off may be left out of the picture
TWIN_ROOM = 1500  # characters


def panel_text(turn: Turn, reach: Collection[Hex]) -> Card:
    view, unit, decision = turn.view, turn.unit, turn.decision
    if isinstance(turn.due, Deployment):
        view = turn.due.drafted(view)
    asked = (
        prompt(decision, view, unit) if decision else Card(waiting_lines(view), headline="" if turn.due else "Waiting")
    )
    advice = tip(decision, view, unit) if decision and view.battle and view.battle.coached else ""
    return Card(
        headline=asked.headline or (unit.name if unit else ""),
        lines=[
            *_status(view, unit, named=bool(asked.headline)),
            *asked.lines,
            *_waiting_orders(view),
            *applying((advice, italic(advice))),
        ],
        working=[*asked.working, *(clipped(twin(view), TWIN_ROOM, "/map show has the rest.") if view.map else ())],
        accent=Accent.WAITING if decision else Accent.PLAIN,
        drawing=_picture(view, unit, reach),
    )


def _status(view: TableView, unit: Piece | None, *, named: bool) -> list[str]:
    at = unit and view.position(unit)
    parts = applying((unit and named, bold(unit.name) if unit else ""))
    parts += [f"{at.hex} facing {at.facing}" if at.facing else str(at.hex)] if at else []
    parts += readiness(unit, view) if unit and view.round else []
    parts += applying((unit and unit.id in view.turns.overwatch, "on overwatch"), (view.round, round_of(view)))
    return [sentence(" · ".join(parts))] if parts else []


def _waiting_orders(view: TableView) -> list[str]:
    given = [order_words(order.action, view) for order in view.waiting(Deferred).values()]
    return [f"Secret orders in hand: {'; '.join(given)}."] if given else []


def _picture(view: TableView, unit: Piece | None, reach: Collection[Hex]) -> Drawing | None:
    at = unit and view.position(unit)
    if not (unit and at and view.round):
        return drawing(view, unit)
    targets = [place for _, place in enemies_seen(view, unit) if at.hex.distance(place) <= IN_RANGE]
    return drawing(view, unit, reach=reach, around=[at.hex, *reach, *targets])
