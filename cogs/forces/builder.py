"""The builder: a private card on which a force is put together by taps. Every tap is saved."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypeVar

from bot.app import forces
from bot.app.caller import Caller
from bot.app.forces import Priced
from bot.app.house_rules import current_view
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import MAX_OPTIONS, Accent, Card, CardButton, Control, Form, FormField, Menu, in_runs, told_apart
from bot.replies.fitting import clipped
from bot.replies.markup import code, italic
from cogs.forces.wording import force_lines, level, particulars, tally
from cogs.shared.wording import applying, sentence
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import Name, counted
from rules.engine.interfaces.ruleset import price
from rules.roster import picking
from rules.roster.forces import (
    GAME_NAMES,
    MAX_PIECES,
    Pieces,
    carriers_for,
    outfitter,
    with_another,
    with_change,
    with_name,
    with_seat,
)

ROOM = 3300  # characters, for the list of pieces
MOST_MENUS = 3  # of stock pieces
NO_GROUP = "No group"
ON_FOOT = "On foot"

T = TypeVar("T")
Aspect: TypeAlias = Literal["level", "arm", "disarm", "group"]


class Build(Operation, tag="force.build"):
    """Make any change to one of the caller's forces, and turn to the builder's page for the force or for a piece."""

    name: str
    piece: str = ""
    do: Literal["", "done", "add", "fill", "copy", "remove", "rename", "board", Aspect] = ""
    value: str = ""  # from a menu
    new_name: Name | None = None  # from a form

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        rules = (await current_view(service, caller)).rules
        async with forces.editing(service, caller.actor.id, self.name) as saved:
            priced = await forces.priced(saved, rules)
            # By its place, as a change of quality changes its name.
            index = _index(priced.pieces, self.piece) if self.piece else None
            if self.do not in ("", "done"):
                changed = saved.holding(rules, await asyncio.to_thread(self._changed, priced, index))
                priced = await forces.priced(changed, rules)  # first, so that one that won't load isn't saved
                await forces.save(service, caller.actor.id, changed)
        if self.do == "done":
            card = force_card(priced)
        elif index is not None and self.do not in ("copy", "remove"):
            card = await asyncio.to_thread(_piece_page, priced, index)
        else:
            card = await asyncio.to_thread(builder, priced)
        return [card.but(edits=True)]

    def _changed(self, priced: Priced, index: int | None) -> Pieces:
        force, rules, pieces, _ = priced
        if self.do == "add":
            return with_another(pieces, self._chosen({it.name: it for it in outfitter(force.game).on_offer(rules)}))
        if index is None:
            if priced.total > force.points:
                raise Refusal(f"{force.name} is over its limit already. Remove a piece, or change one.")
            filled = picking.filled(rules, force.game, force.points, pieces, secrets.token_hex(8))
            if filled == pieces:
                raise Refusal("No more pieces fit. Remove one, or spend what is left on crews and weapons.")
            return filled
        piece = pieces[index].piece
        if self.do == "copy":
            return with_another(pieces, piece)
        if self.do == "rename":
            return with_name(rules, pieces, piece, self.new_name or piece.name)
        if self.do == "board":
            return with_seat(pieces, piece, self._chosen(_seats(pieces, piece)))
        new = None if self.do == "remove" else self._chosen(_options(priced, piece, self.do))
        return with_change(pieces, piece, new)

    def _chosen(self, options: Mapping[str, T]) -> T:
        if self.value not in options:
            raise Refusal(f"{self.value} is no longer on offer. /force edit opens the force as it is.")
        return options[self.value]


class OpenRenameForm(Operation, tag="force.rename"):
    """Open the form for a piece's new name."""

    name: str
    piece: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        rename = Build(name=self.name, piece=self.piece, do="rename")
        return [
            Card(form=Form(f"Rename {self.piece}", rename, [FormField("Name", "new_name", self.piece, required=True)]))
        ]


def force_card(force: Priced) -> Card:
    card = _page(force, in_full=True)
    hint = f"Bring it to a battle with {code('/battle start')}, or when you accept a challenge."
    return card.but(working=[*card.working, hint], controls=[CardButton("Edit", Build(name=force.force.name))])


def builder(force: Priced) -> Card:
    request, rules = Build(name=force.force.name), force.rules
    offered = outfitter(force.force.game).on_offer(rules)[-MOST_MENUS * MAX_OPTIONS :]
    adding = (
        Menu(
            "Add more…" if number else "Add…",
            request.but(do="add"),
            "value",
            {piece.name: f"{piece.name} · {price(rules, piece):,}" for piece in run},
            notes={piece.name: particulars(rules, piece) for piece in run},
        )
        for number, run in enumerate(in_runs(offered))
    )
    controls: list[Control] = [
        *(told_apart(adding) if len(force.pieces) < MAX_PIECES else ()),
        Menu("Change a piece…", request, "piece", {it.piece.name: it.piece.name for it in force.pieces}),
        CardButton("Fill for me", request.but(do="fill")),
        CardButton("Done", request.but(do="done"), primary=True),
    ]
    return _page(force, in_full=False).but(controls=controls)


def _page(force: Priced, *, in_full: bool) -> Card:
    lines = clipped(force_lines(force, in_full=in_full), ROOM, "/force export has the rest.")
    size = f"{GAME_NAMES[force.force.game]} · {counted(len(force.pieces), 'piece')} of {MAX_PIECES} at most"
    return Card(
        lines or [f"Add pieces from stock, or press {italic('Fill for me')}."],
        headline=f"{force.force.name}: {tally(force)}",
        working=[size, *applying((force.rules.changes, "Priced under this table's house rules."))],
        accent=Accent.WAITING if force.total > force.force.points else Accent.PLAIN,
        private=True,
    )


def _piece_page(force: Priced, index: int) -> Card:
    recruit, rules = force.pieces[index], force.rules
    piece, request = recruit.piece, Build(name=force.force.name, piece=recruit.piece.name)
    pilot = next((it.piece for it in force.pieces if it.piece.name == recruit.pilot), None)
    cost = price(rules, piece, pilot)
    menus: dict[Aspect, str] = {
        "level": sentence(f"{outfitter(force.force.game).level_noun}…"),
        "arm": "Add a weapon…",
        "disarm": "Take off a weapon…",
        "group": "Combat group…",
    }
    controls: list[Control] = []
    for aspect, placeholder in menus.items():
        options = {} if pilot and aspect == "level" else _options(force, piece, aspect)
        gaps = {value: price(rules, changed, pilot) - cost for value, changed in options.items()}
        labels = {value: f"{value} · {_extra(gap)}" if gap else value for value, gap in gaps.items()}
        controls.append(Menu(placeholder, request.but(do=aspect), "value", labels))
    if carriers_for(force.pieces, piece):
        seats = {value: value for value in _seats(force.pieces, piece)}
        controls.append(Menu("Start aboard…", request.but(do="board"), "value", seats))
    controls += [
        CardButton("Back", Build(name=force.force.name), primary=True),
        CardButton("Rename", OpenRenameForm(name=force.force.name, piece=piece.name)),
        CardButton("Add another", request.but(do="copy")),
        CardButton("Remove", request.but(do="remove")),
    ]
    about = [*([f"piloted by {pilot.name}"] if pilot else level(piece)), piece.group or NO_GROUP]
    about += applying((recruit.aboard, f"aboard {recruit.aboard}"))
    return Card(
        [particulars(rules, piece), " · ".join(about), "", f"{force.force.name}: {tally(force)}"],
        controls,
        headline=f"{piece.name}: {cost:,} points",
        private=True,
    )


def _extra(points: int) -> str:
    return f"{'+' if points > 0 else '−'}{abs(points):,}"


def _options(force: Priced, piece: Piece, aspect: str) -> Mapping[str, Piece]:
    """The piece as each choice of that menu would leave it."""
    outfits, rules = outfitter(force.force.game), force.rules
    match aspect:
        case "level":
            return outfits.levels(rules, piece)
        case "arm":
            return outfits.with_weapon(rules, piece)
        case "disarm":
            return outfits.without_weapon(piece)
    groups = dict.fromkeys([*(it.piece.group for it in force.pieces if it.piece.group), *picking.GROUPS])
    return {NO_GROUP: piece.but(group=""), **{group: piece.but(group=group) for group in groups}}


def _seats(pieces: Pieces, rider: Piece) -> Mapping[str, Piece | None]:
    return {**{f"Aboard {vehicle.name}": vehicle for vehicle in carriers_for(pieces, rider)}, ON_FOOT: None}


def _index(pieces: Pieces, name: str) -> int:
    if name not in (names := [recruit.piece.name for recruit in pieces]):
        raise Refusal(f"{name} is no longer in that force. /force edit opens it as it is.")
    return names.index(name)
