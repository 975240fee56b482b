"""What a hint says and shows. Its reasons and odds are those of the panel's menus."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.pictures.map.picture import Shot, Trail
from bot.replies.card import Card, Drawing
from bot.replies.markup import bold
from cogs.shared.map_picture import close_up
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import ATTACK, Caption, Offer, is_coached, offer, prompt
from cogs.turns.places import Survey
from rules.battles.plans.orders import BestInSight, tactics_for
from rules.computer.appraisal import Appraisal
from rules.computer.hints import Hinted, laid_out
from rules.core.piece import Piece
from rules.engine.action import Action
from rules.engine.ground.placing import layout
from rules.engine.missions.goals import objectives_at
from rules.engine.turns.activation import KeptActivation
from rules.engine.view import TableView
from rules.map.layout import Position

MOST_REASONS = 2  # for an attack, beside its odds


def hint_card(view: TableView, orders: Sequence[str]) -> Card:
    steps = laid_out(view, orders)
    decision, unit = steps[0].turn.decision, steps[0].turn.unit
    asked = prompt(decision, view, unit).headline if decision else ""
    lines: list[str] = []
    for step in steps:
        what, *why = _advice(step, first=step is steps[0])
        lines.append(" ".join([f"{'Then: ' * bool(lines)}{bold(what)}.", *filter(None, why)]))
    if steps[-1].enemies and not view.imagined:
        lines.append("What comes next depends on the dice, so ask again then.")
    return Card(
        lines,
        headline=f"Hint: {asked or (unit.name if unit else 'your answer')}",
        working=[
            "What the computer would do at its best, knowing only what you know. The closing card counts hints.",
            *applying((is_coached(view), "The panel's tips keep things simple, so they may differ.")),
        ],
        drawing=_picture(steps, unit) if unit else None,
        private=True,
    )


def _advice(step: Hinted, *, first: bool) -> Iterator[str]:
    """The order in words, and then the reasons for it."""
    turn, how = step.turn, offer(step.order, step.turn.view)
    caption, unit = how.caption(step.plan), turn.unit
    if not (unit and isinstance(turn.decision, KeptActivation) and (at := turn.view.position(unit))):
        yield from (caption.text, _said(caption.odds), caption.why)
    elif how.to:
        yield from _moving(step, how, how.to, caption, first=first)
    elif isinstance(step.order, BestInSight):
        yield from ("Fire if it can", "I pick the best target in sight when its turn comes.")
    elif step.order == turn.decision.ending(unit):
        yield f"Stay at {at.hex}" if first else "Done"
        yield "" if _appraisal(step, unit).strikes() else "It has no attack worth making."
        yield _said(Survey(turn, []).outlook().exchange, "Here ") if first else ""
    else:
        deed = "Attack" if how.topic == ATTACK else f"{how.topic.removesuffix('…')}:"
        yield f"{deed} {caption.text}" if _leads_with_its_target(step, caption) else caption.text
        yield from (_said(caption.odds), caption.why)
        yield from islice(_why_attack(step, unit), MOST_REASONS)


def _moving(step: Hinted, how: Offer, to: Position, way: Caption, *, first: bool) -> Iterator[str]:
    survey = Survey(step.turn, [to])
    there, here = survey.outlook(*survey.stances), survey.outlook()
    facing = f", facing {to.facing}" if to.facing else ""
    verb = how.topic.removesuffix("…")  # as in "Move to", "Get out at" or "Combat move"
    yield f"{verb} {to.hex}{facing}" if verb.endswith((" to", " at")) else f"{verb} to {to.hex}{facing}"
    yield _said(", ".join([there.ground, *there.reasons]))
    yield _said(there.exchange, "There ") or "No enemy is in sight."
    yield _said(here.exchange, "Where you are, ") if first and here.exchange != there.exchange else ""
    yield _said(way.odds, "On the way: ")


def _why_attack(step: Hinted, unit: Piece) -> Iterator[str]:
    view = step.turn.view
    for target in step.enemies[:1]:
        strikes = _appraisal(step, unit).strikes()
        if strikes[1:] and strikes[0].order == step.order:
            yield "No other attack is worth more."
        for goal in objectives_at(view, at.hex)[:1] if (at := view.position(target)) else ():
            yield f"{target.name} is at objective {goal}."
        if target.id not in view.turns.done and not view.imagined:
            yield f"{target.name} has yet to act this round."


def _leads_with_its_target(step: Hinted, caption: Caption) -> bool:
    """As a shot's caption does, and a charge's doesn't."""
    return any(caption.text.startswith(enemy.name) for enemy in step.enemies)


def _appraisal(step: Hinted, unit: Piece) -> Appraisal:
    return Appraisal(tactics_for(step.turn.view), unit)


def _said(words: str, lead: str = "") -> str:
    return f"{sentence(lead + words)}." if words else ""


def _picture(steps: Sequence[Hinted], unit: Piece) -> Drawing | None:
    """The unit's way as a trail, its attack as a shot, and the hexes that it is sent to or fires on marked."""
    view = steps[0].turn.view
    if not (start := view.position(unit)):
        return None
    trails, shots, marked, walls = [], [], [], []
    for step in steps:
        then, caption = step.turn.view, offer(step.order, step.turn.view).caption(step.plan)
        way = tuple(step.order.way(step.plan)) if isinstance(step.order, Action) else ()
        targets = [at.hex for enemy in step.enemies if (at := then.position(enemy))]
        if way[1:]:
            trails.append(Trail(way, layout(view).sides.index(unit.side)))
        elif at := then.position(unit):
            shots += [Shot(at.hex, target) for target in targets if target != at.hex]
        marked += [*way[1:][-1:], *targets, *filter(None, [caption.hex])]
        if caption.wall:
            walls.append(caption.wall)
    marks = {"trails": tuple(trails), "shots": tuple(shots), "marked": marked, "marked_walls": walls}
    return close_up(view, [start.hex, *(place for trail in trails for place in trail.hexes), *marked], unit, **marks)
