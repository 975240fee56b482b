"""/combat initiative and next."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, code, italic, player, side
from cogs.heavy_gear.options import OwnFighter
from cogs.heavy_gear.panel.captions import name_of
from cogs.heavy_gear.situation import POINT, contest_lines, spectrum_lines, tie_break, turn_lines
from cogs.shared import groups
from cogs.shared.dice import check_line, working
from cogs.shared.options import Interaction, Spend, sends, staked
from cogs.shared.sheets import at_a_glance, sheet_of
from cogs.shared.situation import turn_order
from cogs.shared.wording import applying, sentence, side_does
from cogs.table.rounds import next_round
from cogs.turns.choices import BUTTON, MAIN_BUTTON, Caption, Offer, chance_to, offer, prompt, tip
from rules.core.piece import Piece
from rules.core.text import counted, listed
from rules.engine.rehearsal import rehearsed
from rules.engine.view import TableView
from rules.heavy_gear.command import leaders
from rules.heavy_gear.models.battlefield import SeenBattlefield
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.tactics import chances
from rules.heavy_gear.turn import bidding, sequence
from rules.heavy_gear.turn.bidding import Bid, Bidding, BidHeard, BidInitiative, GroupsCounted
from rules.heavy_gear.turn.initiative import InitiativeCommand, InitiativeOrder, NextTurn, TurnPassed
from rules.heavy_gear.turn.opening import Opening
from rules.heavy_gear.turn.rounds import RoundOpened
from rules.heavy_gear.turn.sequence import InitiativeRolled
from rules.heavy_gear.units import crew

SHOWN = 15  # of an initiative order; /combat status pages through all of it


TIES = "On a tie, whoever joined the table first goes first."


class Turns(commands.GroupCog, group_name="combat", group_description=groups.COMBAT):
    """Heavy Gear's part of /combat: initiative and turns."""

    @app_commands.command()
    @staked
    @sends(InitiativeCommand)
    async def initiative(
        self,
        interaction: Interaction,
        piece: OwnFighter | None = None,
        choice: Literal["roll", "level"] | None = None,
        groups: Range[int, 1, 99] | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Roll initiative for your pieces or, under the tactical rules, for your leader

        Args:
            piece: Only this piece, or this piece's side
            choice: Tactical: roll Leadership for an action, or take its level
            groups: Tactical: your number of combat groups, to break a tie
        """

    @app_commands.command()
    @sends(NextTurn)
    async def next(self, interaction: Interaction) -> None:
        """Pass the turn to whoever is next"""


def _turn_controls(view: TableView) -> list[Control]:
    """The controls that move the round on from where it stands."""
    field, standing = battlefield(view), bidding.standing(view)
    controls: list[Control] = []
    if not sequence.by_leaders(view):
        if sequence.ranking(view) and not field.turns_over:
            controls = [CardButton("Next turn", NextTurn(after=field.active), primary=True)]
    elif standing.counting:
        counts = {str(groups): counted(groups, "combat group") for groups in range(1, 13)}
        controls = [Menu("How many combat groups?", InitiativeCommand(round=view.round), "groups", counts)]
    elif standing.waiting:
        roll = CardButton("Roll, spending an action", InitiativeCommand(choice="roll", round=view.round), primary=True)
        controls = [roll, CardButton("Take level, free", InitiativeCommand(choice="level", round=view.round))]
    return [control._replace(free_turns=True) for control in controls]


def _steps(view: TableView) -> list[Control]:
    return [*_turn_controls(view), next_round(view)]


@turn_order.register
def _turn_order(field: SeenBattlefield, view: TableView) -> Card:
    ranked = [] if sequence.by_leaders(view) else sequence.ranking(view)
    lines = [f"{_initiative(view, piece)} {at_a_glance(piece, view)}" for piece in ranked]
    return Card(lines, _turn_controls(view))


def _order_card(view: TableView, rolled: tuple[InitiativeRolled, ...]) -> Card:
    able = [piece for piece in sequence.ranking(view) if not crew.disabled(view, piece)]
    checks, shown = {each.piece.id: each.check for each in rolled}, able[:SHOWN]
    tied = len({sequence.initiative(view, piece) for piece in able}) < len(able)
    more = applying((len(able) > SHOWN, f"And {len(able) - SHOWN} more: /combat status lists them all."))
    return Card(
        lines=[*(f"{_initiative(view, piece)} {piece.name}" for piece in shown), *more],
        working=[f"{piece.name} · {working(checks[piece.id])}" for piece in shown if piece.id in checks]
        + applying((tied, TIES)),
    )


def _initiative(view: TableView, piece: Fighter) -> str:
    """In a fixed width, so that the names line up."""
    return code(f"{sequence.initiative(view, piece):02}")


@describe.register
def _round_opened(opened: RoundOpened, view: TableView) -> Card:
    own = (each for each in bidding.contenders(view) if view.shares([each]))
    leaderless = [each for each in own if battlefield(view).command(each).leader is None]
    names = listed((side(view, each) for each in leaderless), most=4)
    advice = f"{names}: name a leader with {code('/cp leader')} to get command points."
    order = _order_card(view, opened.rolled) if opened.rolled else Card()
    rest = Card(spectrum_lines(view), working=applying((view.round == 1 and leaderless, advice)))
    return Card(turn_lines(view)).followed_by([order, rest])


@describe.register
def _turn_passed(passed: TurnPassed, view: TableView) -> Card:
    if passed.to is None:
        return Card(headline=f"Everybody has had a turn in round {view.round}", controls=_steps(view))
    piece = passed.to
    return Card(
        headline=f"{piece.name}'s turn",
        lines=[f"Over to {player(view, piece.owner)}."] if piece.owner else [],
        working=[sentence(", ".join(sheet_of(piece).condition(view)))],
        controls=_steps(view),
        accent=Accent.WAITING,
        pings=[piece.owner] if piece.owner else [],
    )


@describe.register
def _order(order: InitiativeOrder, view: TableView) -> Card:
    first, *others = order.rolled
    headline = "Initiative is rolled" if others else f"{first.piece.name}'s initiative is {first.check.total}"
    return _order_card(view, order.rolled).but(headline=headline, controls=_steps(view))


@describe.register
def _latecomer(rolled: InitiativeRolled, view: TableView) -> Card:
    return Card(working=[check_line(f"{rolled.piece.name} joins the order: initiative", rolled.check)])


@describe.register
def _bid(bid: Bid, view: TableView) -> Card:
    headline = f"{side(view, bid.side)}: initiative {bid.result}"
    facts = {"initiative": bid.result, "points": bid.points}
    if bid.is_bare(view):
        return Card(working=[headline], facts=facts)
    headline += f", and {counted(bid.points, POINT)} for this round"
    leadership = f"{side(view, bid.side)}: Leadership"
    how = (
        f"{check_line(leadership, bid.check)} · it took the leader's action"
        if bid.check
        else f"{leadership} {bold(bid.result)} · its level, with no roll"
    )
    capped = ", up to its own Leadership" if bid.result - bid.tactics > bid.points else ""
    lines = [how, f"The points are that minus the enemy's Tactics of {bid.tactics}{capped}."]
    card = Card(working=lines, facts=facts)
    return card.but(lines=[headline]) if view.kept else card.but(headline=headline)


@describe.register
def _bid_heard(bid: BidHeard, view: TableView) -> Card:
    card = _toward_initiative(view, f"{side(view, bid.side)}: initiative {bid.result}")
    return card.but(facts={"initiative": bid.result})


@describe.register
def _counted(count: GroupsCounted, view: TableView) -> Card:
    return _toward_initiative(view, side_does(view, count.side, f"has {counted(count.groups, 'combat group')}"), ".")


def _toward_initiative(view: TableView, line: str, stop: str = "") -> Card:
    """With kept turns the whole contest is one card, and this is small print on it."""
    return Card(working=[line + stop]) if view.kept else Card(headline=line)


@describe.register
def _contest(contest: Bidding, view: TableView) -> Card:
    if not view.kept:
        accent = Accent.PLAIN if contest.winner else Accent.WAITING
        return Card(contest_lines(contest, view), _steps(view), accent=accent)
    why = applying((tie_break(contest), f"It was a tie, won{tie_break(contest).removeprefix(',')}."))
    return Card(why, headline=side_does(view, contest.winner, "wins the initiative")) if contest.winner else Card()


@offer.register
def _bidding(bid: BidInitiative, view: TableView) -> Offer:
    def caption(plan: object) -> Caption:
        chief, made = leaders.commander(view, bid.side), rehearsed(view, bid, plan)[-1] if bid.roll else None
        if not (chief and isinstance(made, Bid) and made.check):
            return Caption("Take level", merit=1)
        beats = chances.of_check(made.check, lambda check: check.total > chief.leadership)
        return Caption("Roll", chance_to(f"beat {chief.leadership}", beats))

    return Offer(BUTTON if bid.roll else MAIN_BUTTON, caption, given="roll initiative" if bid.roll else "take level")


@prompt.register
def _opening(opening: Opening, view: TableView, unit: Piece | None) -> Card:
    leader, chief = name_of(view, opening.leader), leaders.commander(view, opening.side)
    own = [z for z in zones.paused(view) if z.firer in view.pieces and view.pieces[z.firer].side == opening.side]
    numbers = listed((f"zone {zone.number}" for zone in own), most=4)
    sealed = f"Sensors, ECM and saturation fire are ordered first, under {italic('More…')}"
    return Card(
        headline="Initiative",
        lines=[
            f"The higher score picks who moves first. {italic('Take level')} scores your Leadership, "
            f"{chief.leadership if chief else 0}, for free. {italic('Roll')} uses up {leader}'s action.",
            *applying((own, f"Your fire on {numbers} stops unless you hold it.")),
            *(tip(view, "opening" if view.round == 1 else "opening again") or [sealed]),
        ],
    )
