"""The panel: a private card with a side's picture and its legal orders, edited in place as its player plays."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.app.caller import Caller
from bot.app.cards.details import ShowDetails
from bot.app.pictures.drawings import made_in_worker
from bot.app.post import drafts
from bot.app.post.sittings import Sitting, sitting_of
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import hints, taps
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
    framed,
    menu_words,
    prompt,
    unit_panel,
)
from cogs.turns.hint import hint_card
from cogs.turns.menus import STAY, Entry, Menus
from cogs.turns.panel_text import BEING_PLAYED, HANDED_OVER, forces_text, panel_text, picture, pictured
from cogs.turns.sitting import in_sitting
from cogs.turns.waits import waits_for_computer, waits_for_plans
from rules.actions.maps import PlaceCommand
from rules.actions.reroll import Reroll
from rules.battles.deployment import Deployment
from rules.battles.plans.draft import Draft, has_to_plan, may_plan, opens_next_round, sealed_plan
from rules.computer.hints import laid_out, offers_hint, position_of
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.orders.listing import Turn
from rules.engine.request import TableRequest
from rules.engine.view import TableView

MAX_PANEL = 600  # characters, which leave a phone's screen room for the picture and the menus
LEEWAY = 10  # characters, so that a note's first line is always whole
_PLACES = (MOVE, PLACE, GET_OUT)
_FORCES = "Forces"
_PAGE = ">"  # how an option of More… that opens a topic begins
_STALE = Card(["That panel was out of date, so nothing was done. Here is how things stand."])
_STOPPED = Card(["That didn't go as the hint foresaw, so I stopped there."], private=True)


class OpenPanel(Operation, tag="panel"):
    """/turn, Take turn, and moving about in a panel."""

    unit: str = ""
    topic: str = ""
    page: int = 0
    edits: bool = False
    draft: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        if not (view.kept and view.session):
            raise Refusal(
                "I keep no turns here just now. /battle start begins a battle, and /settings name:turns value:kept "
                "keeps an open table's."
            )
        if may_plan(view) and (self.draft or has_to_plan(view)):
            view = await drafts.current(service, caller, view)
        sitting = await sitting_of(service, caller, view, first=not (self.unit or self.topic or self.draft))
        card = await made_in_worker(view, partial(panel, view, self.unit, self.topic, self.page, sitting))
        return [card.but(edits=self.edits)]


TAKE_TURN = CardButton("Take turn", OpenPanel(), primary=True)
_REFRESH = CardButton("Refresh", OpenPanel(edits=True))


class OpenHexForm(Operation, tag="panel.hex"):
    """Open the form behind the Other hex button."""

    unit: str
    stamp: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        drafting = self.stamp.startswith(taps.DRAFTED) and may_plan(view)
        turn = Turn(await drafts.current(service, caller, view) if drafting else view, self.unit)
        if taps.stamp_of(turn) != self.stamp or turn.unit is None or (form := _about(turn).hex_form) is None:
            return await refreshed(service, caller, turn.view, "", [_STALE])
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
        drafting = self.stamp.startswith(taps.DRAFTED)
        if self.pick == STAY or self.pick.startswith(_PAGE):
            page = OpenPanel(unit=self.unit, topic=self.pick.removeprefix(_PAGE), edits=True, draft=drafting)
            return await page.serve(service, caller)
        done, after = await _tapped(service, caller, self.unit, self.stamp, self._order)
        cards = [_STALE.but(private=True)] if done is None else done
        return await with_panel(service, caller, after, cards)

    def _order(self, turn: Turn) -> TableRequest | None:
        if self.typed:
            form = _about(turn).hex_form
            return form and form.command.but(**{field: text for field, text in self.typed.items() if text})
        order = taps.picked(turn, self.pick)
        return order.but(confirmed=True) if order and self.confirmed else order


class ShowHint(Operation, tag="hint"):
    """Put what the elite would do in the place of the panel."""

    draft: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await hints.present_view(service, caller, drafting=self.draft)
        if not (orders := await hints.orders_for(service, caller, view)):
            view = await hints.present_view(service, caller, drafting=self.draft)
            return await refreshed(service, caller, view, "", [_STALE])
        controls = [
            CardButton("Play it", FollowHint(position=position_of(view), draft=self.draft), primary=True),
            CardButton("Back", OpenPanel(edits=True, draft=self.draft)),
        ]
        card = await made_in_worker(view, partial(hint_card, view, orders))
        return [card.but(controls=controls, edits=True)]


class FollowHint(Operation, tag="hint.follow"):
    """Give a hint's orders one by one, for as long as they go as it foresaw."""

    position: str
    draft: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await hints.present_view(service, caller, drafting=self.draft)
        orders = await hints.remembered(service, caller, view) if position_of(view) == self.position else ()
        after, cards = Turn(view), [] if orders else [_STALE.but(private=True)]
        for step in await asyncio.to_thread(laid_out, view, orders):
            unit = step.turn.unit.id if step.turn.unit else ""
            done, after = await _tapped(service, caller, unit, taps.stamp_of(Turn(after.view, unit)), step.order_in)
            if done is None:
                return await with_panel(service, caller, after, [*cards, _STOPPED])
            cards += done
        return await with_panel(service, caller, after, cards)


async def _tapped(
    service: TableService, caller: Caller, unit: str, stamp: str, find: Callable[[Turn], TableRequest | None]
) -> taps.Tapped:
    """Play the order that `find` gives or, if the stamp is a draft's, add it to the draft."""
    if stamp.startswith(taps.DRAFTED):
        return await drafts.tap(service, caller, unit, stamp, find, menu_words)
    done, after = await taps.play(service, caller, unit, stamp, find)
    if has_to_plan(after.view) or (done is not None and opens_next_round(after.view)):
        after = Turn(await drafts.current(service, caller, after.view))
    return taps.Tapped(done, after)


async def with_panel(service: TableService, caller: Caller, after: Turn, cards: Sequence[Card]) -> list[Card]:
    """The answer to a tap: the panel as it now stands, and then the channel's cards."""
    public = [card for card in cards if not (card.private or card.quiet)]
    notes = [card for card in cards if card.private] or [card for card in cards if card.quiet]
    drafting = isinstance(after.view, Draft)
    still_due = after.due and not drafting and not waits_for_plans(after.view)
    if public and still_due and not (TAKE_TURN in public[-1].controls or public[-1].pings):
        public[-1] = public[-1].followed_by([Card(controls=[TAKE_TURN])])  # the panel has scrolled up behind it
    return [*await refreshed(service, caller, after.view, after.unit.id if after.unit else "", notes), *public]


async def refreshed(
    service: TableService, caller: Caller, view: TableView, unit: str, notes: Sequence[Card]
) -> list[Card]:
    """The panel, under what has just happened that the channel isn't told. News that won't fit comes after it."""
    card = Card(headline="No orders left to give")
    if view.kept and view.session:
        sitting = await sitting_of(service, caller, view, first=False)
        card = await made_in_worker(view, partial(panel, view, unit, sitting=sitting))
    card, room = card.but(private=True, edits=True), MAX_PANEL - size([card.text])
    news = Card().followed_by(note.but(working=()) if note.quiet else note for note in notes)
    # A die that was rolled in secret can be re-rolled, or looked at, only from here.
    newest = {type(it.request): it for it in news.controls if isinstance(it.request, Reroll | ShowDetails)}
    kept = list(newest.values())
    if size([news.text]) >= room and not all(note.quiet for note in notes):
        return [card, news.but(controls=[*kept, TAKE_TURN], drawing=None, private=True)]
    told = clipped(news.lines, max(room - 1, size(news.lines[:1]) + LEEWAY), "…")
    lines = sections(told if told[2:] or told == list(news.lines) else told[:1], card.lines)  # a heading needs no "…"
    return [card.but(lines=lines, working=[*news.working, *card.working], controls=[*card.controls, *kept])]


def panel(view: TableView, unit: str = "", topic: str = "", page: int = 0, sitting: Sitting | None = None) -> Card:
    turn, drafting, sitting = Turn(view, unit), isinstance(view, Draft), sitting or Sitting()
    here = OpenPanel(unit=turn.unit.id if turn.unit else "", edits=True, draft=drafting)
    if not drafting and waits_for_plans(view):
        return BEING_PLAYED.but(controls=[_REFRESH], private=True)
    if not turn.due and waits_for_computer(view):
        return HANDED_OVER.but(controls=[_REFRESH], private=True)
    if topic == _FORCES and view.map:
        return forces_text(turn).but(controls=[CardButton("Back", here)], private=True)
    return in_sitting(framed(view, _with_orders(turn, here, topic, page, sitting), turn), view, sitting)


def _with_orders(turn: Turn, here: OpenPanel, topic: str, page: int, sitting: Sitting) -> Card:
    view, news = turn.view, sitting.news
    menus, tap, about = Menus(turn), Tap(unit=here.unit, stamp=taps.stamp_of(turn)), _about(turn)
    asked = prompt(turn.decision, view, turn.unit) if turn.decision else None
    if topic == STAY and about.staying_tip:
        about = about._replace(tip=about.staying_tip)
    card = panel_text(turn, asked, about).but(private=True)
    entries = menus.entries(topic)[page * MAX_OPTIONS :]
    if shown := entries[:MAX_OPTIONS]:
        controls: list[Control] = [_menu(topic, tap, shown), CardButton("Back", here)]
        controls += [CardButton("Next page", here.but(topic=topic, page=page + 1))] if entries[MAX_OPTIONS:] else []
        captions = [it.caption for it in shown]
        return card.but(controls=controls, drawing=picture(turn, menus.reach(topic), captions, news))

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
    controls += [CardButton("Hint", ShowHint(draft=here.draft))] if offers_hint(turn) else []
    controls += [CardButton(it.caption.text, tap.but(pick=it.key), primary=True) for it, main in buttons if main]
    controls += asked.controls if asked else () if here.draft and not turn.due else [_refresh(turn, here)]
    controls += () if here.draft else _to_the_draft(turn, sitting)
    return card.but(
        controls=controls,
        working=[f"{it.caption.text}: {it.caption.odds}" for it, _ in buttons if it.caption.odds],
        drawing=picture(turn, reach, [it.caption for listed in places.values() for it in listed], news),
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


def _refresh(turn: Turn, here: OpenPanel) -> CardButton:
    back = CardButton("Back to the plan" if here.draft else "Take turn", here.but(unit=""), primary=True)
    return back if turn.due else _REFRESH


def _to_the_draft(turn: Turn, sitting: Sitting) -> list[CardButton]:
    """For somebody who waits, or whose turn has come with their plan unsent or stopped."""
    view, opening, begun = turn.view, OpenPanel(edits=True, draft=True), sitting.jottings.draft
    if not may_plan(view):
        return []
    if (sealed := sealed_plan(view)) and not sealed.stopped:
        return [CardButton("Change orders", opening)]
    if not turn.due:
        return [CardButton("Plan ahead", opening, primary=True)]
    return [CardButton("Your plan", opening)] if sealed or (begun and begun.round == view.round) else []


def _other_units(turn: Turn) -> dict[str, str]:
    view = pictured(turn)

    def state(unit: Piece) -> str:
        return "ready" if unit.id in turn.ready else "done" if unit.id in view.turns.done else "not its turn"

    others = (
        unit for unit in turn.units if unit is not turn.unit and turn.units[1:] and (turn.ready or not view.imagined)
    )
    return {unit.id: f"{unit.name} · {whereabouts(unit, view)}{state(unit)}" for unit in others}


def _about(turn: Turn) -> UnitPanel:
    if turn.unit and isinstance(turn.decision, Deployment):
        fields = [FormField("Hex", "hex", hint="Any inside the white line", required=True), *facing_field(turn.unit)]
        return UnitPanel(hex_form=HexForm(PlaceCommand(piece=turn.unit.ref, hex=""), fields))
    about = unit_panel(turn.unit, turn.view) if turn.unit and turn.view.round else UnitPanel()
    return about if turn.decision else about._replace(hex_form=None)
