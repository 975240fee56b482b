"""How Stargrunt's smoke is offered, and how it reads."""

from collections.abc import Sequence

from bot.replies.card import Card, describe
from cogs.shared.map_picture import close_up
from cogs.turns.choices import Caption, offered
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.ground.sight import hex_of, known_enemies
from rules.stargrunt.ground.smoke import SmokeThrown, ThrowSmoke
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.models.squad import Squad


def smoke_line(hexes: Sequence[Hex], until: int, elsewhere: str) -> str:
    where = f"through {listed(map(str, hexes), most=7)}" if hexes else elsewhere
    return f"It blocks sight {where} until the end of round {until}."


@describe.register
def _thrown(thrown: SmokeThrown, view: TableView) -> Card:
    hexes = [thrown.hex] if thrown.hex else []
    return Card(
        [smoke_line(hexes, thrown.until, "where you mark it")],
        headline=f"{thrown.squad.name} lays smoke" + (f" in {thrown.hex}" if thrown.hex else ""),
        drawing=close_up(view, hexes, thrown.squad) if hexes else None,
    )


def _caption(order: ThrowSmoke, squad: Squad, view: TableView) -> Caption:
    start = hex_of(view, squad)
    if not (start and order.hex):
        return Caption("Lay smoke")
    blocker = land_of(view).blocker
    cut_off = sum(
        not blocker(start, at) and bool(blocker(start, at, order.hex)) for _, at in known_enemies(view, squad)
    )
    screens = f"cuts the line to {counted(cut_off, 'enemy', 'enemies')}" if cut_off else ""
    return Caption(f"Lay smoke in {order.hex}", screens, cut_off, order.hex)


offered(ThrowSmoke, "Smoke…", _caption)
