"""/turn and /orders, and how the orders that every game has are offered and read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.app.corrections import RerollDie
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import bold, code, player
from cogs.shared.options import Interaction, PiecesOrSides, sends
from cogs.shared.wording import applying
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, Offer, offer, offered, order_words, prompt, tip
from cogs.turns.panel import OpenPanel
from rules.battles.plans.draft import Draft
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.models.progress import FirstMover, Initiative, Readiness, UnitOrders, WhenCharged
from rules.engine.orders.deferred import Defer, Deferred, OrderDropped, OrderNoted, Withdraw
from rules.engine.orders.standing import (
    GiveOrders,
    GiveOrdersCommand,
    OnOverwatch,
    OrdersGiven,
    Overwatch,
    order_in_force,
)
from rules.engine.orders.waiving import Waive, Waived
from rules.engine.turns.activation import EndActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.turns.last_word import LastWord, LeftStanding, LetStand
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView

STANDING = "Standing orders…"
_MEANINGS = {
    "fire": {"hold": "hold fire", "ask": "ask before firing out of turn", "free": "fire at will"},
    "defend": {
        "hold": "never spend a command point on a defence",
        "ask": "ask before each defence",
        "free": "spend a command point when a hit is likely",
    },
    "initiative": {
        "ask": "ask whether to roll initiative",
        "roll": "always roll initiative",
        "level": "always take the level",
    },
    "first": {"ask": "ask who moves first", "me": "move first on a win", "them": "move second on a win"},
    "charged": {"stand": "stand against a charge", "ask": "ask when charged", "fall back": "fall back from a charge"},
}


class Orders(commands.Cog):
    """The /turn and /orders commands."""

    @app_commands.command()
    @sends(OpenPanel)
    async def turn(self, interaction: Interaction) -> None:
        """Open your panel, or see whom the game waits for"""

    @app_commands.command()
    @sends(GiveOrdersCommand)
    async def orders(
        self,
        interaction: Interaction,
        piece: Transform[str, PiecesOrSides(own=True, new=False)] | None = None,
        fire: Readiness | None = None,
        defend: Readiness | None = None,
        initiative: Initiative | None = None,
        first: FirstMover | None = None,
        charged: WhenCharged | None = None,
    ) -> None:
        """Give secret standing orders, so that the game needn't stop to ask you

        Args:
            piece: A piece, a side, or names with commas. The default is all of yours
            fire: Snap and reaction fire. The default is hold
            defend: Spend a point on a defence. With free, whenever a hit is likelier than not
            initiative: How your leader bids. With roll or level, you aren't asked for orders as a round opens
            first: Who moves first when you win the initiative
            charged: Stargrunt: what a squad does about a close assault. The default is stand
        """


@offer.register
def _ending(order: EndActivation, view: TableView) -> Offer:
    if order.units[1:]:
        units = f"all {len(order.units)}" if order.units[2:] else "both"
        return Offer(MORE, lambda plan: Caption(f"Done with {units} units of this group", merit=-1))
    return Offer(MAIN_BUTTON, lambda plan: Caption("Done", merit=-1))


@offer.register
def _deferred(order: Defer, view: TableView) -> Offer:
    sealed = offer(order.action, view)
    return Offer(sealed.topic, lambda plan: sealed.caption(order.action.plan(view, view.actor)))


def _standing(order: GiveOrders, plan: object, view: TableView) -> str:
    [(name, value)] = order.model_dump(exclude={"units"}, exclude_none=True).items()
    whom = "Every unit" if order.units[1:] else view.pieces[order.units[0]].name
    return f"{whom if name in UnitOrders.model_fields else 'Your side'}: {_MEANINGS[name][value]}"


def _withdrawal(order: Withdraw, plan: object, view: TableView) -> str:
    return f"Take back: {order_words(view.waiting(Deferred)[order.id].action, view)}"


def _first(order: ChooseFirst, plan: object, view: TableView) -> Caption:
    own = order.side in view.sides_of(view.viewer)
    words = "We move first" if own and view.viewer not in view.gms else f"{view.side_name(order.side)} moves first"
    if own:
        return Caption(words, why="Here the first shots are worth more than the last move.")
    return Caption(words, why="Here the last move is worth more than the first shots, as you see where they go.")


offered(ChooseFirst, MAIN_BUTTON, _first)
offered(GiveOrders, STANDING, _standing)
offered(Withdraw, MORE, _withdrawal)
offered(Overwatch, BUTTON, lambda order, plan, view: Caption("Overwatch", "save your shot for an enemy that moves"))
offered(Waive, BUTTON, "Not now")
offered(LetStand, MAIN_BUTTON, "Let the dice stand")


@prompt.register
def _first_move(choice: FirstMove, view: TableView, unit: Piece | None) -> Card:
    why = "In case your side gets to choose." if isinstance(view, Draft) else "This round it is your choice."
    return Card([why, *tip(view, "first move")], headline="Who moves first?")


@prompt.register
def _last_word(decision: LastWord, view: TableView, unit: Piece | None) -> Card:
    line = "The round is about to end. This is your last chance to re-roll one of its dice."
    return Card([line], [CardButton("Re-roll a die", RerollDie())], headline="Re-roll, or let it stand")


def by_standing_orders(view: TableView, units: Iterable[Piece], names: Sequence[str]) -> dict[str, list[str]]:
    """The units' names, under the words for those of their standing orders."""
    alike = defaultdict(list)
    for unit in units:
        alike["; ".join(_MEANINGS[name][order_in_force(view, unit, name)] for name in names)].append(unit.name)
    return alike


@describe.register
def _orders_given(given: OrdersGiven, view: TableView) -> Card:
    alike = by_standing_orders(view, given.units, turn_rules(view).standing_orders(view))
    lines = [f"{bold(listed(same, most=5))}: {orders}." for orders, same in alike.items()]
    idle = applying((not view.kept, f"They count while I keep the turns: see {code('/settings name:turns')}."))
    return Card(lines, headline="Standing orders", working=idle, quiet=True)


@describe.register
def _on_overwatch(watch: OnOverwatch, view: TableView) -> Card:
    line = "If it keeps an action, it fires on the first enemy that moves within its reach this round."
    return Card([line], headline=f"{watch.unit.name} is on overwatch", quiet=True)


@describe.register
def _noted(noted: OrderNoted, view: TableView) -> Card:
    words = order_words(noted.order, view)
    return Card(headline=f"{'Taken back' if noted.withdrawn else 'Ordered in secret'}: {words}", quiet=True)


@describe.register
def _dropped(dropped: OrderDropped, view: TableView) -> Card:
    return Card([f"{dropped.why}."], headline=f"{dropped.piece.name} can't carry out its order", accent=Accent.FAILURE)


@describe.register
def _waived(waived: Waived, view: TableView) -> Card:
    return Card(headline=f"{waived.unit.name} passes", quiet=True)


@describe.register
def _left_standing(left: LeftStanding, view: TableView) -> Card:
    return Card(headline=f"{player(view, left.player)} lets the dice stand", quiet=True)
