"""/session."""

from discord import app_commands
from discord.ext import commands

from bot.app.queries import Query
from bot.app.sessions import CloseSession, OpenSession
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code, player, quoted
from cogs.house_rules.wording import for_the_log, in_brief
from cogs.shared import groups
from cogs.shared.options import Interaction, Player, Text, play, sends
from cogs.shared.wording import applying
from cogs.table.chips import balances, holdings
from rules.actions.session import (
    CarriedOn,
    ChangeGm,
    GmChange,
    Join,
    Role,
    SeatChanged,
    SeatPlayer,
    SessionEnded,
    SessionStarted,
    StartSession,
    UnseatPlayer,
)
from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.engine.chip_rules import chip_rules
from rules.engine.models.session import Session
from rules.engine.models.settings import Game
from rules.engine.seats import party
from rules.engine.view import TableView

GAMES: dict[Game, str] = {
    "rpg": "Heavy Gear RPG",
    "tactical": "Tactical Heavy Gear",
    "stargrunt": "Stargrunt II",
}
_FIRST_STEPS: dict[Game, str] = {
    "rpg": "/attack attacker:Soldier target:Soldier",
    "tactical": "/attack attacker:Hunter target:Iguana",
    "stargrunt": "/overrun vehicle:Veteran tank target:Regular squad",
}
_SEAT_CHANGES = {
    "joined": "takes a seat",
    "seated": "is seated",
    "unseated": "is unseated",
    "made gm": "is now a GM",
    "made player": "is now a player",
    "took over": "takes over as GM",
}


class Sessions(commands.GroupCog, group_name="session", group_description=groups.SESSION):
    """The /session commands."""

    @app_commands.command()
    async def start(
        self, interaction: Interaction, game: Game | None = None, title: Text = "", role: Role | None = None
    ) -> None:
        """Start a session in this channel or thread

        Args:
            game: Picks the house rules and the help. The default is this table's last, or else rpg
            title: A name for the log
            role: Your seat. The default is GM in rpg, and player otherwise
        """
        opening = OpenSession(start=StartSession(play=game, title=title, role=role))
        await interaction.client.handler.command(interaction, opening, here=True)

    @app_commands.command()
    @sends(Join)
    async def join(self, interaction: Interaction) -> None:
        """Take a seat as a player"""

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Who is at the table, and what is being played"""
        await play(interaction, SessionStatus())

    @app_commands.command()
    @sends(CloseSession)
    async def end(self, interaction: Interaction) -> None:
        """GM: end the session, and post its log"""

    @app_commands.command()
    async def gm(self, interaction: Interaction, player: Player, action: GmChange = "add") -> None:
        """GM: add or remove a GM, or hand the table over

        Args:
            player: Who. Name yourself to claim an empty GM seat
            action: The default is add
        """
        await play(interaction, ChangeGm(player=player, change=action))

    @app_commands.command()
    @sends(SeatPlayer)
    async def seat(self, interaction: Interaction, player: Player) -> None:
        """GM: seat a player, or let an unseated one back in

        Args:
            player: Who
        """

    @app_commands.command()
    @sends(UnseatPlayer)
    async def unseat(self, interaction: Interaction, player: Player) -> None:
        """GM: keep a player out of this session until seated again

        Args:
            player: Who
        """


def running(view: TableView) -> Session:
    if view.session is None:
        raise Refusal("No session is running here. /session start begins one.")
    return view.session


def _title(session: Session) -> str:
    return f"Session {session.number}" + (f" {quoted(session.title)}" if session.title else "")


def _people(view: TableView, users: list[UserId], most: int) -> str:
    return listed((player(view, user) for user in users), most=most)


def _gms(view: TableView, session: Session) -> str:
    return f"GM: {_people(view, session.gms, 3)}" if session.gms else "No GM"


class SessionStatus(Query, tag="SessionStatus"):
    """The game being played, and who is at the table."""

    def render(self, view: TableView) -> Card:
        session = running(view)
        state = f"round {view.round}" if view.round else "no combat"
        barred = [user for user, seat in session.seats.items() if seat.barred]
        people = [_gms(view, session), *(holdings(view, session) or ["No players yet"])]
        return Card(
            headline=_title(session),
            lines=[" · ".join(filter(None, [GAMES[view.game], view.scene_name, state])), "", *people],
            working=applying((barred, f"Unseated: {_people(view, barred, 12)}")),
            controls=[] if view.viewer in session.seats else [CardButton("Join", Join(), primary=True)],
        )


def _left_over(view: TableView) -> list[str]:
    """Last time's extras, who would otherwise walk into this time's fights."""
    players = {piece.id for piece in party(view, Piece)}
    extras = listed((piece.name for piece in view.pieces.values() if piece.id not in players), most=4)
    advice = f"Still here from last time: {extras}. {code('/scene')} opens a new scene without them."
    return applying((extras and view.game == "rpg", advice))


@describe.register
def _started(started: SessionStarted, view: TableView) -> Card:
    session = running(view)
    starting = chip_rules(view).starting if view.settings.chips == "on" else 0
    chips = {0: "", 1: " and an Action Chip"}.get(starting, f" and {starting} Action Chips")
    seated = "" if session.gms else f"; {player(view, started.by)} is seated"
    return Card(
        headline=f"{_title(session)} begins",
        lines=[GAMES[view.game], f"{_gms(view, session)}{seated}", *in_brief(view.rules, view.game), *_left_over(view)],
        working=[f"Join for a seat{chips}. Then try {code('/help')} or {code(_FIRST_STEPS[view.game])}."],
        controls=[CardButton("Join", Join(), primary=True)],
        accent=Accent.SUCCESS,
        facts={"game": view.game} | balances(view) | for_the_log(view.rules),
    )


@describe.register
def _ended(ended: SessionEnded, view: TableView) -> Card:
    session = ended.session
    players = _people(view, session.players, 7)
    chips, pieces = ended.chips, view.every(Piece)
    fallen = [f"{piece.name} ({piece.out_of_action})" for piece in pieces if piece.out_of_action]
    fate = "will be there next time" if ended.kept else "expires" if chips == 1 else "expire"
    combat = f", and so does the combat, in round {view.round}" if view.round else ""
    return Card(
        headline=f"{_title(session)} {'has lapsed' if ended.lapsed else 'is over'}",
        lines=applying(
            (session.seats, _gms(view, session) + (f" · Played by {players}" if players else "")),
            (chips, f"{counted(chips, 'unspent chip')} {fate}."),
            (fallen, f"Out of action: {listed(fallen, most=7)}."),
        ),
        working=applying((pieces, f"Pieces stay on the table for next time{combat}.")),
        facts={"balances": {}, "expired": {} if ended.kept else session.balances},
    )


@describe.register
def _seat_changed(changed: SeatChanged, view: TableView) -> Card:
    seat = view.seat(changed.player)
    chips = applying((seat.chips and not (seat.gm or seat.barred), f"{counted(seat.chips, 'Action Chip')} in hand."))
    return Card(chips, headline=f"{player(view, changed.player)} {_SEAT_CHANGES[changed.change]}", facts=balances(view))


@describe.register
def _carried_on(carried_on: CarriedOn, view: TableView) -> Card:
    return Card(["I won't ask again, however long the pauses."], headline="The session carries on")
