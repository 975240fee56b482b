"""The panel: a private card with a side's picture and its legal orders, edited in place as its player plays."""

from collections.abc import Sequence
from functools import partial

from bot.app.caller import Caller
from bot.app.pictures.drawings import made_in_worker
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import taps
from bot.replies.card import MAX_OPTIONS, Card, CardButton, Control, Form, FormField, Menu
from cogs.shared.sheets import whereabouts
from cogs.shared.wording import sections
from cogs.turns.choices import (
    ATTACK,
    BUTTON,
    LAST,
    MAIN_BUTTON,
    MORE,
    MOVE,
    PLACE,
    HexForm,
    facing_field,
    hex_form,
    prompt,
)
from cogs.turns.menus import Menus
from cogs.turns.panel_text import panel_text
from rules.actions.maps import PlaceCommand
from rules.actions.reroll import Reroll
from rules.battles.deployment import Deployment
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.orders import Turn
from rules.engine.request import TableRequest
from rules.engine.view import TableView

_ON_THE_FACE = (MOVE, PLACE, ATTACK)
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
        if taps.stamp_of(turn) != self.stamp or turn.unit is None or (form := _hex_form(turn)) is None:
            return [await _refreshed(turn.view, "", [_STALE])]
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
        if self.pick.startswith(_PAGE):
            return await OpenPanel(unit=self.unit, topic=self.pick.removeprefix(_PAGE), edits=True).serve(
                service, caller
            )
        done, after = await taps.play(service, caller, self.unit, self.stamp, self._order)
        cards = [_STALE.but(private=True)] if done is None else done
        public = [card for card in cards if not (card.private or card.quiet)]
        notes = [card for card in cards if card.private] or [card for card in cards if card.quiet]
        if public and after.due and not (TAKE_TURN in public[-1].controls or public[-1].pings):
            public[-1] = public[-1].followed_by([Card(controls=[TAKE_TURN])])  # the panel has scrolled up behind it
        return [await _refreshed(after.view, after.unit.id if after.unit else "", notes), *public]

    def _order(self, turn: Turn) -> TableRequest | None:
        if self.typed:
            form = _hex_form(turn)
            return form and form.command.but(**{field: text for field, text in self.typed.items() if text})
        order = taps.picked(turn, self.pick)
        return order.but(confirmed=True) if order and self.confirmed else order


async def _refreshed(view: TableView, unit: str, notes: Sequence[Card]) -> Card:
    """The panel, under what has just happened that the channel isn't told."""
    card = (
        await made_in_worker(view, partial(panel, view, unit))
        if view.kept and view.session
        else Card(headline="No orders left to give")
    )
    news = Card().followed_by(notes)
    # A die that was rolled in secret can be re-rolled only from here.
    rerolls = [control for control in news.controls if isinstance(control.request, Reroll)][-1:]
    lines = sections(news.lines, card.lines) or ["The channel has the result."]
    working = [*(line for note in notes if not note.quiet for line in note.working), *card.working]
    return card.but(lines=lines, working=working, controls=[*card.controls, *rerolls], private=True, edits=True)


def panel(view: TableView, unit: str = "", topic: str = "", page: int = 0) -> Card:
    turn = Turn(view, unit)
    menus, here = Menus(turn), OpenPanel(unit=turn.unit.id if turn.unit else "", edits=True)
    tap = Tap(unit=here.unit, stamp=taps.stamp_of(turn))
    controls = _topic_page(menus, tap, here.but(topic=topic, page=page)) if topic else []
    card = panel_text(turn, menus.hexes(MOVE))
    return card.but(controls=controls or _face(turn, menus, tap, here), private=True)


def _face(turn: Turn, menus: Menus, tap: Tap, here: OpenPanel) -> list[Control]:
    listed_in = {name: menus.options(name, MAX_OPTIONS + 1) for name in _ON_THE_FACE}
    pages = menus.topics(apart_from=(*_ON_THE_FACE, MORE, LAST, BUTTON, MAIN_BUTTON))
    if len(listed_in[ATTACK]) > MAX_OPTIONS:
        pages.insert(0, ATTACK)
    more = {f"{_PAGE}{name}": name for name in pages} | menus.options(LAST)
    listed_in[MORE] = menus.options(MORE, MAX_OPTIONS - len(more)) | more
    # Each menu needs an id of its own. Its chosen value then takes the number's place.
    controls: list[Control] = [
        Menu(name, tap.but(pick=str(number)), "pick", options)
        for number, (name, options) in enumerate(listed_in.items())
    ]
    controls.append(Menu("Another unit…", here, "unit", _other_units(turn)))
    if (menus.hexes(MOVE) or menus.hexes(PLACE)) and _hex_form(turn):
        controls.append(CardButton("Other hex", OpenHexForm(unit=tap.unit, stamp=tap.stamp)))
    for name in (BUTTON, MAIN_BUTTON):
        buttons = menus.options(name).items()
        controls += [CardButton(label, tap.but(pick=pick), primary=name == MAIN_BUTTON) for pick, label in buttons]
    if turn.decision:
        controls += prompt(turn.decision, turn.view, turn.unit).controls
    else:
        controls.append(CardButton("Take turn" if turn.due else "Refresh", OpenPanel(edits=True), bool(turn.due)))
    return controls


def _topic_page(menus: Menus, tap: Tap, here: OpenPanel) -> list[Control]:
    options = list(menus.options(here.topic).items())
    start = here.page * MAX_OPTIONS
    if not (shown := dict(options[start : start + MAX_OPTIONS])):
        return []
    controls: list[Control] = [Menu(here.topic, tap, "pick", shown), CardButton("Back", here.but(topic="", page=0))]
    if start + MAX_OPTIONS < len(options):
        controls.append(CardButton("Next page", here.but(page=here.page + 1)))
    return controls


def _other_units(turn: Turn) -> dict[str, str]:
    view = turn.view

    def state(unit: Piece) -> str:
        return "ready" if unit.id in turn.ready else "done" if unit.id in view.turns.done else "not its turn"

    others = (unit for unit in turn.units if unit is not turn.unit)
    return {unit.id: f"{unit.name} · {whereabouts(unit, view)}{state(unit)}" for unit in others}


def _hex_form(turn: Turn) -> HexForm | None:
    if turn.unit and isinstance(turn.decision, Deployment):
        fields = [FormField("Hex", "hex", hint="One of the bright hexes", required=True), *facing_field(turn.unit)]
        return HexForm(PlaceCommand(piece=turn.unit.ref, hex=""), fields)
    return hex_form(turn.unit, turn.view) if turn.unit and turn.decision else None
