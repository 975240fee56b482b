"""The panel's requests: opening it, tapping an order and asking for a hint. Each edits the panel in place."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from bot.app.caller import Caller
from bot.app.cards.details import ShowDetails
from bot.app.pictures.drawings import made_in_worker
from bot.app.post import drafts
from bot.app.post.sittings import Sitting, sitting_of
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import hints, taps
from bot.replies.card import Card, CardButton, Form
from bot.replies.fitting import clipped, size
from cogs.shared.wording import sections
from cogs.turns.choices import menu_words
from cogs.turns.hint import hint_card
from cogs.turns.menus import STAY
from cogs.turns.panel_layout import OPENS_TOPIC, PanelRequests, about_unit, lay_out
from cogs.turns.waits import waits_for_plans
from rules.actions.reroll import Reroll
from rules.battles.plans.draft import Draft, has_to_plan, may_plan, opens_next_round
from rules.computer.hints import laid_out, position_of
from rules.core.refusals import Refusal
from rules.engine.orders.listing import Turn
from rules.engine.request import TableRequest
from rules.engine.view import TableView

MAX_PANEL = 600  # characters, which leave a phone's screen room for the picture and the menus
LEEWAY = 10  # characters, so that a note's first line is always whole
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


class OpenHexForm(Operation, tag="panel.hex"):
    """Open the form behind the Other hex button."""

    unit: str
    stamp: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        drafting = self.stamp.startswith(taps.DRAFTED) and may_plan(view)
        turn = Turn(await drafts.current(service, caller, view) if drafting else view, self.unit)
        if taps.stamp_of(turn) != self.stamp or turn.unit is None or (form := about_unit(turn).hex_form) is None:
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
        if self.pick == STAY or self.pick.startswith(OPENS_TOPIC):
            page = OpenPanel(unit=self.unit, topic=self.pick.removeprefix(OPENS_TOPIC), edits=True, draft=drafting)
            return await page.serve(service, caller)
        done, after = await _tapped(service, caller, self.unit, self.stamp, self._order)
        cards = [_STALE.but(private=True)] if done is None else done
        return await with_panel(service, caller, after, cards)

    def _order(self, turn: Turn) -> TableRequest | None:
        if self.typed:
            form = about_unit(turn).hex_form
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
    """The viewer's panel, with that unit in hand, and open at that page of a topic."""
    turn, drafting = Turn(view, unit), isinstance(view, Draft)
    unit, stamp = turn.unit.id if turn.unit else "", taps.stamp_of(turn)
    requests = PanelRequests(
        here=OpenPanel(unit=unit, edits=True, draft=drafting),
        tap=Tap(unit=unit, stamp=stamp),
        other_hex=OpenHexForm(unit=unit, stamp=stamp),
        hint=ShowHint(draft=drafting),
    )
    return lay_out(turn, requests, topic, page, sitting or Sitting())
