"""/call, and the card that gathers its results."""

from collections.abc import Iterator, Mapping, Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.queries import Operation, Query
from bot.app.tables import TableService
from bot.app.turns import flow
from bot.replies.card import Accent, Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, player
from cogs.shared.options import Group, Interaction, Text, play
from cogs.shared.rolls import verdict
from cogs.shared.wording import own_words
from rules.actions.calls import AnswerCall, Called, CallRollCommand, RollCall, RollCalled, open_call
from rules.actions.reroll import Reroll
from rules.engine.checks import skills
from rules.engine.view import TableView, view_of

MOST_BUTTONS = 20  # that leave a row for a menu


class Calling(commands.Cog):
    """The /call command."""

    @app_commands.command()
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
        await play(interaction, CallRollCommand(dice=dice, vs=vs, who=who, hidden=hidden))


class PressCall(Operation, tag="call.press"):
    """Make a roll that was called for. The call's card shows the result, and the roller gets the working."""

    call: str
    pick: str  # a place among those called, then any of "chips" and "points"

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        place, *spending = self.pick.split()
        async with service.transaction(caller) as transaction:
            roll, *others = flow.play(
                transaction, AnswerCall(call=self.call, place=place, **dict.fromkeys(spending, 1))
            )
        own = [control for control in roll.controls if isinstance(control.request, Reroll)]
        gathered = call_card(view_of(transaction.table), self.call)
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
        lines=[*own_words(call.label), *(f"{_name(view, each)} {_state(view, each)}" for each in call.called)],
        controls=controls,
        accent=Accent.WAITING if waiting else Accent.PLAIN,
        pings=call.deciders(view),
    )


def _name(view: TableView, called: Called) -> str:
    return called.name or view.name(called.player)


def _state(view: TableView, called: Called) -> str:
    if called.score:
        return bold(verdict(called.score)[0])
    return (
        "has rolled" if called.rolled else f"· waiting for {player(view, called.player) if called.player else 'the GM'}"
    )


def _ways_to_spend(view: TableView, waiting: Mapping[int, Called]) -> Iterator[tuple[str, str]]:
    for place, each in waiting.items():
        piece = view.get(each.piece, skills().kind)
        if view.settings.chips == "on" and view.seat(each.player).chips:
            yield f"{place} chips", f"{_name(view, each)}, with a chip"
        if piece and skills().dice_points(view, piece):
            yield f"{place} points", f"{_name(view, each)}, with a command point"
