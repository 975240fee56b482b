"""The panel: a private card with a side's picture and its legal orders, edited in place as its player plays."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.app.caller import Caller
from bot.app.details import ShowDetails
from bot.app.pictures.drawings import made_in_worker
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import taps
from bot.replies.card import MAX_OPTIONS, Card, CardButton, Control, Form, FormField, Menu
from bot.replies.fitting import clipped, size
from cogs.shared.sheets import whereabouts
from cogs.shared.wording import sections
from cogs.turns.choices import (
    ATTACK,
    BUTTON,
    GET_OUT,
    LAST,
    MAIN_BUTTON,
    MORE,
    MOVE,
    PLACE,
    Caption,
    HexForm,
    UnitPanel,
    facing_field,
    prompt,
    unit_panel,
)
from cogs.turns.menus import STAY, Entry, Menus
from cogs.turns.panel_text import HANDED_OVER, forces_text, panel_text, picture, pictured
from cogs.turns.waits import waits_for_computer
from rules.actions.maps import PlaceCommand
from rules.actions.reroll import Reroll
from rules.battles.deployment import Deployment
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.orders.listing import Turn
from rules.engine.request import TableRequest
from rules.engine.view import TableView

MAX_PANEL = 600  # characters, which leave a phone's screen room for the picture and the menus
_PLACES = (MOVE, PLACE, GET_OUT)
_FORCES = "Forces"
_PAGE = ">"  # how an option of More… that opens a topic begins
_STALE = Card(["That panel was out of date, so nothing was done. Here is how things stand."])


class OpenPanel(Operation, tag="panel"):
    """/turn, Take turn, and moving about in a panel."""

    unit: str = ""
    topic: str = ""
    page: int = 0
    edits: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        if not (view.kept and view.session):
            raise Refusal(
                "I keep no turns here just now. /battle start begins a battle, and /settings name:turns value:kept "
                "keeps an open table's."
            )
        card = await made_in_worker(view, partial(panel, view, self.unit, self.topic, self.page))
        return [card.but(edits=self.edits)]


TAKE_TURN = CardButton("Take turn", OpenPanel(), primary=True)


class OpenHexForm(Operation, tag="panel.hex"):
    """Other hex."""

    unit: str
    stamp: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        turn = Turn(await service.view(caller.table_id, caller.actor.id), self.unit)
        if taps.stamp_of(turn) != self.stamp or turn.unit is None or (form := _about(turn).hex_form) is None:
            return await _refreshed(turn.view, "", [_STALE])
        tap = Tap(unit=self.unit, stamp=self.stamp)
        return [Card(form=Form(f"{turn.unit.name}: where to?", tap, form.fields, "typed"))]


class Tap(Operation, tag="tap"):
    """Give an order that a panel offered, unless things have changed since."""

    unit: str = ""
    stamp: str
    pick: str = ""
    typed: dict[str, str] = {}  # the answers of Other hex
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if self.pick == STAY or self.pick.startswith(_PAGE):
            page = OpenPanel(unit=self.unit, topic=self.pick.removeprefix(_PAGE), edits=True)
            return await page.serve(service, caller)
        done, after = await taps.play(service, caller, self.unit, self.stamp, self._order)
        cards = [_STALE.but(private=True)] if done is None else done
        public = [card for card in cards if not (card.private or card.quiet)]
        notes = [card for card in cards if card.private] or [card for card in cards if card.quiet]
        if public and after.due and not (TAKE_TURN in public[-1].controls or public[-1].pings):
            public[-1] = public[-1].followed_by([Card(controls=[TAKE_TURN])])  # the panel has scrolled up behind it
        return [*await _refreshed(after.view, after.unit.id if after.unit else "", notes), *public]

    def _order(self, turn: Turn) -> TableRequest | None:
        if self.typed:
            form = _about(turn).hex_form
            return form and form.command.but(**{field: text for field, text in self.typed.items() if text})
        order = taps.picked(turn, self.pick)
        return order.but(confirmed=True) if order and self.confirmed else order


async def _refreshed(view: TableView, unit: str, notes: Sequence[Card]) -> list[Card]:
    """The panel, under what has just happened that the channel isn't told. News that won't fit comes after it."""
    card = Card(headline="No orders left to give")
    if view.kept and view.session:
        card = await made_in_worker(view, partial(panel, view, unit))
    card, room = card.but(private=True, edits=True), MAX_PANEL - size([card.text])
    news = Card().followed_by(note.but(working=()) if note.quiet else note for note in notes)
    # A die that was rolled in secret can be re-rolled, or looked at, only from here.
    newest = {type(it.request): it for it in news.controls if isinstance(it.request, Reroll | ShowDetails)}
    kept = list(newest.values())
    if size([news.text]) >= room and not all(note.quiet for note in notes):
        return [card, news.but(controls=[*kept, TAKE_TURN], drawing=None, private=True)]
    lines = sections(clipped(news.lines, room - 1, "…"), card.lines)
    return [card.but(lines=lines, working=[*news.working, *card.working], controls=[*card.controls, *kept])]


def panel(view: TableView, unit: str = "", topic: str = "", page: int = 0) -> Card:
    turn = Turn(view, unit)
    here = OpenPanel(unit=turn.unit.id if turn.unit else "", edits=True)
    if not turn.due and waits_for_computer(view):
        return HANDED_OVER.but(controls=[_refresh(turn)], private=True)
    if topic == _FORCES and view.map:
        return forces_text(turn).but(controls=[CardButton("Back", here)], private=True)
    menus, tap, about = Menus(turn), Tap(unit=here.unit, stamp=taps.stamp_of(turn)), _about(turn)
    asked = prompt(turn.decision, view, turn.unit) if turn.decision else None
    card = panel_text(turn, asked, about).but(private=True)
    entries = menus.entries(topic)[page * MAX_OPTIONS :]
    if shown := entries[:MAX_OPTIONS]:
        controls: list[Control] = [_menu(topic, tap, shown), CardButton("Back", here)]
        controls += [CardButton("Next page", here.but(topic=topic, page=page + 1))] if entries[MAX_OPTIONS:] else []
        return card.but(controls=controls, drawing=picture(turn, menus.reach(topic), [it.caption for it in shown]))

    # Whoever has chosen to stay has done with the moves.
    places = {name: menus.entries(name) for name in (() if topic == STAY else _PLACES)}
    reach = {place for name, listed in places.items() if listed for place in menus.reach(name)}
    buttons = [(entry, name == MAIN_BUTTON) for name in (BUTTON, MAIN_BUTTON) for entry in menus.entries(name)]
    *menu_rows, more = _menus(menus, tap, places)
    controls = [*menu_rows, Menu("Another unit…", here, "unit", _other_units(turn)), more]
    if about.hex_form and reach:
        controls.append(CardButton("Other hex", OpenHexForm(unit=tap.unit, stamp=tap.stamp)))
    controls += [CardButton(it.caption.text, tap.but(pick=it.key)) for it, main in buttons if not main]
    controls += [CardButton(_FORCES, here.but(topic=_FORCES))] if view.map else []
    controls += [CardButton(it.caption.text, tap.but(pick=it.key), primary=True) for it, main in buttons if main]
    controls += asked.controls if asked else [_refresh(turn)]
    return card.but(
        controls=controls,
        working=[f"{it.caption.text}: {it.caption.odds}" for it, _ in buttons if it.caption.odds],
        drawing=picture(turn, reach, [it.caption for listed in places.values() for it in listed]),
    )


def _menus(menus: Menus, tap: Tap, places: Mapping[str, Sequence[Entry]]) -> list[Menu]:
    """Those on the panel's face, with More… last."""
    attacks = menus.entries(ATTACK)
    pages = menus.topics(apart_from=(*_PLACES, ATTACK, MORE, LAST, BUTTON, MAIN_BUTTON))
    pages = [ATTACK, *pages] if attacks[MAX_OPTIONS:] else pages
    foot = [*(Entry(f"{_PAGE}{name}", Caption(name)) for name in pages), *menus.entries(LAST)]
    listed_in = {**places, ATTACK: attacks, MORE: [*menus.entries(MORE)[: MAX_OPTIONS - len(foot)], *foot]}
    # Each menu needs an id of its own. Its chosen value then takes the number's place.
    return [_menu(name, tap.but(pick=str(number)), listed) for number, (name, listed) in enumerate(listed_in.items())]


def _menu(name: str, tap: Tap, entries: Sequence[Entry]) -> Menu:
    labels = {key: caption.text for key, caption in entries}
    return Menu(name, tap, "pick", labels, notes={key: caption.odds for key, caption in entries if caption.odds})


def _refresh(turn: Turn) -> CardButton:
    return CardButton("Take turn" if turn.due else "Refresh", OpenPanel(edits=True), primary=bool(turn.due))


def _other_units(turn: Turn) -> dict[str, str]:
    view = pictured(turn)

    def state(unit: Piece) -> str:
        return "ready" if unit.id in turn.ready else "done" if unit.id in view.turns.done else "not its turn"

    others = (unit for unit in turn.units if unit is not turn.unit and turn.units[1:])
    return {unit.id: f"{unit.name} · {whereabouts(unit, view)}{state(unit)}" for unit in others}


def _about(turn: Turn) -> UnitPanel:
    if turn.unit and isinstance(turn.decision, Deployment):
        fields = [FormField("Hex", "hex", hint="Any inside the white line", required=True), *facing_field(turn.unit)]
        return UnitPanel(hex_form=HexForm(PlaceCommand(piece=turn.unit.ref, hex=""), fields))
    about = unit_panel(turn.unit, turn.view) if turn.unit and turn.view.round else UnitPanel()
    return about if turn.decision else about._replace(hex_form=None)
