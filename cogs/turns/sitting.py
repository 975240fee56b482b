"""Adds to a panel the news since its player's last turn, their deadline and their note."""

from collections.abc import Iterator, Sequence

from bot.app.post.news import Happening
from bot.app.post.sittings import Sitting
from bot.replies.card import Card
from bot.replies.markup import bold, code, countdown, quoted, regular, small
from cogs.shared.wording import applying
from rules.battles.sides import running_battle
from rules.core.text import counted, listed
from rules.engine.view import TableView

MOST_HITS, MOST_CHANGES, MOST_NAMES = 4, 4, 6


def in_sitting(panel: Card, view: TableView, sitting: Sitting) -> Card:
    note = sitting.jottings.note
    more = applying(
        (note, f"Your note: {quoted(note)}"),
        (sitting.deadline, _time_left(sitting.reserve_from or 0, sitting.deadline or 0)),
        (view.battle and view.battle.paused, f"The battle is paused until {code('/battle resume')}."),
    )
    panel = panel.but(lines=[*panel.lines, *more])
    if not (sitting.news.happenings and (news := list(_news(sitting.news.happenings, view)))):
        return panel
    heading = [bold(panel.headline)] if panel.headline else []
    return panel.but(headline="Since your last turn", lines=[*news, "", *heading, *panel.lines])


def _time_left(reserve_from: float, deadline: float) -> str:
    if reserve_from == deadline:
        return f"Your time runs out {countdown(deadline)}, and you have no reserve."
    return f"This turn is due {countdown(reserve_from)}, and your reserve runs out {countdown(deadline)}."


def _news(happenings: Sequence[Happening], view: TableView) -> Iterator[str]:
    """The worst first."""
    own = {piece.name for piece in view.pieces.values() if piece.side in view.sides_of(view.viewer)} | _gone(view)

    def subjects(*kinds: str) -> list[str]:
        return list(dict.fromkeys(it.subject for it in happenings if it.kind in kinds))

    def named(label: str, names: Sequence[str]) -> list[str]:
        return applying((names, f"{label} {listed(names, most=MOST_NAMES)}."))

    yield from map(bold, named("You lost", [name for name in subjects("lost") if name in own]))
    yield from map(bold, named("The enemy lost", [name for name in subjects("lost") if name not in own]))
    harmful = (it for harm in ("out", "hurt", "suppressed") for it in happenings if it.kind == harm)
    hits = list(dict.fromkeys(regular(it.headline) for it in harmful))
    yield from (f"• {hit}" for hit in hits[:MOST_HITS])
    misses = sum(it.kind == "none" for it in happenings)
    rest = applying(
        (hits[MOST_HITS:], counted(len(hits) - MOST_HITS, "more hit")),
        (misses, f"{counted(misses, 'attack')} that did nothing"),
    )
    yield from (f"• {'And ' * bool(hits)}{words}" for words in filter(None, [listed(rest)]))
    yield from named("Enemy moves:", [_whereto(name, view) for name in subjects("move") if name not in own])
    yield from named("Your moves:", [_whereto(name, view) for name in subjects("move") if name in own])
    changes = subjects("plan")
    yield from changes[-MOST_CHANGES:]
    if changes[MOST_CHANGES:]:
        yield small(f"{code('/log show')} has {counted(len(changes) - MOST_CHANGES, 'more change')} to your plan.")


def _whereto(name: str, view: TableView) -> str:
    at = next((view.position(piece) for piece in view.pieces.values() if piece.name == name), None)
    return f"{name} to {at.hex}" if at else f"{name} off the map" if name in _gone(view) else f"{name} out of sight"


def _gone(view: TableView) -> set[str]:
    """The names of the viewer's units that have left by an edge."""
    battle = running_battle(view)
    side = battle.side_of(view.viewer)
    return {it.unit.name for it in battle.forces[side].gone} if side else set()
