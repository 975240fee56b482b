"""How a character's move on a map reads, and how a panel offers one."""

from collections.abc import Sequence
from typing import Any

from bot.replies.card import Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.journeys import HALTS, dangers, ended, move_card, path_preview, route
from cogs.heavy_gear.movement import effect
from cogs.shared.wording import applying
from cogs.turns.choices import MOVE, Caption, Offer, offer
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.models.character import PACE_NAMES
from rules.heavy_gear.models.fighter import Cover, Pace
from rules.heavy_gear.movement.passage import Travelled
from rules.heavy_gear.movement.walking import Walk, Walked, WalkPlan, under_way, ways
from rules.map.layout import Position

_VERBS: dict[Pace, str] = {"still": "moves", "walk": "walks", "jog": "jogs", "run": "runs", "sprint": "sprints"}


def _metres(view: TableView, hex_widths: int) -> str:
    return f"{hex_widths * view.scale:g} m"


def _cover(cover: Cover) -> list[str]:
    return applying((cover != "none", f"{cover} cover"))


def foot_card(view: TableView, moved: Travelled[Any], verb: str, sums: Sequence[str], onward: Request | None) -> Card:
    """Any move on foot. `onward` is the order to go on, for one that stopped short."""
    piece, (*passed, end) = moved.piece, moved.path
    return move_card(view, moved, onward, cost=moved.cost).but(
        headline=ended(view, piece, end, f"{verb} to" if passed else "is still at"),
        lines=[*([HALTS[moved.halt]] if moved.halt else []), *applying((passed, " · ".join(sums)))],
        working=applying((passed, route(moved.path))),
    )


@describe.register
def _walked(walked: Walked, view: TableView) -> Card:
    piece = walked.piece
    sums = [
        bold(_metres(view, walked.cost)),
        *_cover(cover_of(view, piece)),
        *applying((view.round, effect(piece, view))),
    ]
    onward = walked.goal and Walk(piece=piece.id, waypoints=(walked.goal,))
    card = foot_card(view, walked, _VERBS[piece.pace], sums, onward)
    return card.but(facts={**card.facts, "pace": piece.pace})


@describe.register
def _previewed(plan: WalkPlan, view: TableView) -> Card:
    character, path = plan.character, plan.path
    facts = [
        bold(_metres(view, path.cost)),
        *applying((view.round, PACE_NAMES[plan.pace])),
        *_cover(cover_of(view, under_way(character, plan.pace), path.end)),
    ]
    return path_preview(view, character, path.hexes, [way.end for way in ways(view, character)]).but(
        headline=f"{character.name} would move to {path.end}",
        lines=[" · ".join(facts)],
    )


@offer.register
def _walk(walk: Walk, view: TableView) -> Offer:
    def caption(plan: WalkPlan) -> Caption:
        pace = "sprint (no attack)" if plan.pace == "sprint" else plan.pace
        cover = cover_of(view, under_way(plan.character, plan.pace), plan.path.end)
        words = pace if cover == "none" else f"{pace}, {cover} cover"
        return Caption(words, dangers(view, walk, plan, plan.character, plan.path.hexes))

    to = Position(hex=walk.waypoints[-1])
    return Offer(MOVE, caption, to, f"{view.pieces[walk.piece].name} goes on to {to.hex}")
