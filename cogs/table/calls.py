"""/call, and the card that gathers its results."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.queries import Operation, Query
from bot.app.roll_calls import answer_call, view_with_calls
from bot.app.tables import TableService
from bot.client import Adjutant
from bot.interactions.refusals import SEND_ERRORS
from bot.replies.card import Accent, Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, player
from bot.replies.message import compose
from cogs.shared.options import Group, Interaction, Text, sends
from cogs.shared.rolls import verdict
from cogs.shared.wording import own_words
from rules.actions.calls import AnswerCall, Called, CallRollCommand, RollCall, RollCalled, open_call
from rules.actions.reroll import Reroll
from rules.engine.checks import skills
from rules.engine.view import TableView

MOST_BUTTONS = 20  # that leave a row for a menu
REMEMBERED = 1000  # cards


class _Shown(NamedTuple):
    place: tuple[str, str]  # its channel and message
    text: str


class Calling(commands.Cog):
    """The /call command. It keeps each call's card true when a re-roll or an undo changes a result."""

    def __init__(self, bot: Adjutant) -> None:
        self._changed: set[str] = set()  # tables, since their cards were last looked at
        self._shown: LRUCache[str, _Shown] = LRUCache(REMEMBERED)  # by call
        bot.service.watchers.append(self._changed.add)
        bot.handler.after_reply.append(self._update_cards)

    async def _update_cards(self, interaction: Interaction) -> None:
        table_id = await interaction.client.handler.locate(interaction) if self._changed else ""
        if table_id not in self._changed:
            return
        self._changed.remove(table_id)
        if (view := await view_with_calls(interaction.client.service, table_id)) is None:
            return
        for call in view.waiting(RollCall).values():
            shown = self._shown.get(call.id)
            if not (place := call.card or (shown and shown.place)):
                continue
            card, (channel, message) = call_card(view, call.id).but(pings=()), map(int, place)
            self._shown[call.id] = _Shown(place, card.text)
            pressed = interaction.message and interaction.message.id == message  # so its reply has seen to it
            if not (pressed or (shown and shown.text == card.text)):
                post = interaction.client.get_partial_messageable(channel).get_partial_message(message)
                with suppress(*SEND_ERRORS):  # the re-roll's own card has told the new result
                    await post.edit(**compose(card, table_id).as_edit)

    @app_commands.command()
    @sends(CallRollCommand)
    async def call(
        self, interaction: Interaction, dice: Text, vs: Text = "", who: Group | None = None, hidden: bool = False
    ) -> None:
        """GM: ask players for a roll. Each gets a button, and one card gathers the results

        Args:
            dice: A skill, an attribute or dice, and any label after #
            vs: A threshold to beat, or an opposing roll
            who: Pieces or sides, with commas. The default is every player
            hidden: Show each result only to its roller and the GM
        """


class PressCall(Operation, tag="call.press"):
    """Make a roll that was called for. The call's card shows the result, and the roller gets the working."""

    call: str
    pick: str  # a place among those called, then any of "chips" and "points"

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        place, *spending = self.pick.split()
        answer = AnswerCall(call=self.call, place=place, **dict.fromkeys(spending, 1))
        (roll, *others), view = await answer_call(service, caller, answer)
        own = [control for control in roll.controls if isinstance(control.request, Reroll)]
        gathered = call_card(view, self.call)
        return [gathered.but(edits=True, pings=()), roll.but(private=True, controls=own), *others]


class CallResults(Query, tag="call.results"):
    """A hidden call, with the results that the caller may read."""

    call: str

    def render(self, view: TableView) -> Card:
        return call_card(view, self.call).but(controls=(), pings=())


@describe.register
def _called(called: RollCalled, view: TableView) -> Card:
    return (
        call_card(view, called.call) if called.call in view.waiting(RollCall) else Card(headline="A roll is called for")
    )


def call_card(view: TableView, call_id: str) -> Card:
    call = open_call(view, call_id)
    waiting = {place: each for place, each in enumerate(call.called) if not each.rolled}
    press = PressCall(call=call.id, pick="")
    controls: list[Control] = [
        CardButton(
            f"Roll: {_name(view, each)}" if call.called[1:] else "Roll", press.but(pick=str(place)), primary=True
        )
        for place, each in waiting.items()
    ]
    if call.hidden:
        controls.append(CardButton("Results", CallResults(call=call.id)))
    if len(controls) <= MOST_BUTTONS:
        controls.append(Menu("Roll with a bought die…", press, "pick", dict(_ways_to_spend(view, waiting))))
    return Card(
        headline=f"{player(view, call.by)} calls for {call.subject}" + (f" against {call.goal}" if call.goal else ""),
        lines=[*own_words(call.label), *(_line(view, each) for each in call.called)],
        controls=controls,
        accent=Accent.WAITING if waiting else Accent.PLAIN,
        pings=call.deciders(view),
    )


def _name(view: TableView, called: Called) -> str:
    return called.name or view.name(called.player)


def _line(view: TableView, called: Called) -> str:
    owner = player(view, called.player) if called.player else "the GM"
    if called.rolled:
        return f"{called.name or owner} {bold(verdict(called.score)[0]) if called.score else 'has rolled'}"
    return f"{called.name} · waiting for {owner}" if called.name else f"Waiting for {owner}"


def _ways_to_spend(view: TableView, waiting: Mapping[int, Called]) -> Iterator[tuple[str, str]]:
    for place, each in waiting.items():
        piece = view.get(each.piece, skills().kind)
        if view.settings.chips == "on" and view.seat(each.player).chips:
            yield f"{place} chips", f"{_name(view, each)}, with a chip"
        if piece and skills().dice_points(view, piece):
            yield f"{place} points", f"{_name(view, each)}, with a command point"
