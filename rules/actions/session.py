"""Starting and ending a session, and who sits where."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.actions.stories import Story
from rules.core.people import Actor, Person, UserId
from rules.core.piece import OPPOSITION, Piece
from rules.core.refusals import NoSession, Refusal
from rules.core.text import listed
from rules.engine import seals
from rules.engine.action import Action
from rules.engine.chip_rules import chip_rules
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import Legality, OpenToAll, SessionChange
from rules.engine.models.session import Seal, Session
from rules.engine.models.settings import Game, defaults
from rules.engine.models.state import Table
from rules.engine.permissions import manages, require_gm, require_gm_or_player, require_unofficial
from rules.engine.seats import give_starting_chips, note_name, require_room_for, require_seat_for, take_seat

Role: TypeAlias = Literal["gm", "player"]
GmChange: TypeAlias = Literal["add", "remove", "handover"]


@dataclass(frozen=True)
class SessionStarted(OfNoPiece):
    """A session has begun."""

    by: UserId


@dataclass(frozen=True)
class SessionEnded(OfNoPiece):
    """A session is over, and its chips have expired or been put by."""

    session: Session
    lapsed: bool
    chips: int  # in hand, or held for a story
    kept: bool


@dataclass(frozen=True)
class SeatChanged(OfNoPiece):
    """Somebody's place at the table has changed."""

    player: UserId
    change: Literal["joined", "seated", "unseated", "made gm", "made player", "took over"]


@dataclass(frozen=True)
class CarriedOn(OfNoPiece):
    """An idle session goes on."""


class WhichSeat(NoSession):
    """Asks whether to be GM or player, when somebody other than the last GM starts a session."""

    def __init__(self, last_gms: str) -> None:
        super().__init__(f"{last_gms} has been GM at this table. Are you the GM this time, or a player?")


def game_for(table: Table, likely: Game | None) -> Game:
    """The game of a session that starts by itself. Another than the table's would reset its settings."""
    in_use = table.pieces or table.off_stage or table.settings != defaults(table.game, table.rules)
    return table.game if in_use or likely is None else likely


class StartSession(Action[None], tag="StartSession", command="session start"):
    """Begin a session, with the actor seated. It carries on any log that a roll has opened."""

    needs_session = False

    play: Game | None = None  # with none, the table's own
    title: str = ""
    role: Role | None = None

    def plan(self, table: Table, actor: Actor) -> None:
        if table.session:
            raise Refusal("A session is already running here. Use /session join, or /session end it first.")
        if self.role is None and table.seals and actor.id not in (last := table.seals[-1].gms):
            raise WhichSeat(listed(map(table.name, last)))

    def apply(self, ctx: ActionContext, plan: None) -> SessionStarted:
        table, user, game = ctx.table, ctx.actor.id, self.play or ctx.table.game
        if game != table.game:
            ctx.change(game=game, settings=defaults(game, table.rules))
        number = table.sessions_played + (not table.early_log)
        ctx.change(session=Session(number=number, title=self.title), sessions_played=number, early_log=False)
        note_name(ctx, ctx.actor)
        if gm := self.role == "gm" if self.role else game == "rpg":
            ctx.change(seals=seals.opened_by(table, user))
        ctx.change_seat(user, gm=gm)
        give_starting_chips(ctx, user)
        return SessionStarted(user)


class EndSession(Action[Session], tag="EndSession", command="session end"):
    """End the session, and with it everything that waits for an answer. Anybody may close a log of loose rolls."""

    needs_session = False

    lapsed: bool = False  # left idle, so that anybody may close it

    def plan(self, table: Table, actor: Actor) -> Session:
        if table.early_log:
            return Session(number=table.sessions_played)
        if table.session is None:
            raise Refusal("No session is running here. /session start begins one.")
        if not (self.lapsed or actor.manager):
            require_gm_or_player(table, actor, "end the session")
        return table.session

    def apply(self, ctx: ActionContext, plan: Session) -> SessionEnded:
        unspent = Counter({user: seat.chips for user, seat in plan.seats.items()})
        for story in ctx.table.waiting(Story).values():
            unspent[story.player] += story.chips
        kept = chip_rules(ctx.table).kept
        ctx.change(kept_chips=dict(unspent + Counter(ctx.table.kept_chips)) if kept else {})
        ctx.change(session=None, early_log=False, decisions=(), seals=seals.at_session_end(ctx.table))
        return SessionEnded(plan, self.lapsed, unspent.total(), kept)


class CarryOn(Action[None], tag="CarryOn", command="session status"):
    """Keep an idle session, and stop asking about it."""

    in_battle = OpenToAll()

    seats_actor = False

    def plan(self, table: Table, actor: Actor) -> None:
        """Anybody may."""

    def apply(self, ctx: ActionContext, plan: None) -> CarriedOn:
        ctx.change_session(unhurried=True)
        return CarriedOn()


class Join(Action[None], tag="Join", command="session join"):
    """Take a seat as a player."""

    in_battle = OpenToAll()

    seats_actor = False

    def plan(self, table: Table, actor: Actor) -> None:
        if actor.id in table.running.seated:
            raise Refusal("You already have a seat. /session status shows the table.")
        require_seat_for(table, actor, actor)

    def apply(self, ctx: ActionContext, plan: None) -> SeatChanged:
        take_seat(ctx, ctx.actor, quietly=True)
        return SeatChanged(ctx.actor.id, "joined")


class SeatPlayer(Action[None], tag="SeatPlayer", command="session seat"):
    """The GM seats a player, or lets an unseated one back in."""

    in_battle = SessionChange()

    player: Person

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm(table, actor, f"seat {self.player.name}")
        if self.player.id in table.running.seated:
            raise Refusal(f"{self.player.name} already has a seat.")
        require_room_for(table, self.player.id)

    def apply(self, ctx: ActionContext, plan: None) -> SeatChanged:
        _readmit(ctx, self.player)
        return SeatChanged(self.player.id, "seated")


class UnseatPlayer(Action[None], tag="UnseatPlayer", command="session unseat"):
    """The GM keeps a player out of this session."""

    in_battle = SessionChange()

    player: Person

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm(table, actor, f"unseat {self.player.name}")
        seat = table.seat(self.player.id)
        if seat.gm:
            raise Refusal(f"{self.player.name} is a GM. Use /session gm action:remove first.")
        if seat.barred:
            raise Refusal(f"{self.player.name} is already unseated.")
        if table.running.seated == [self.player.id]:
            raise Refusal("That would leave nobody at the table. Use /session end instead.")
        require_room_for(table, self.player.id)

    def apply(self, ctx: ActionContext, plan: None) -> SeatChanged:
        note_name(ctx, self.player)
        ctx.change_seat(self.player.id, barred=True)
        return SeatChanged(self.player.id, "unseated")


class ChangeGm(Action[list[UserId]], tag="ChangeGm", command="session gm"):
    """Add, remove or hand over a GM. Its plan is the GMs who step down for the new one."""

    seats_actor = False

    player: Person
    change: GmChange = "add"

    def legality(self, table: Table, actor: Actor) -> Legality:
        return OpenToAll("change") if manages(table, actor) else SessionChange()

    def set_up(self, ctx: ActionContext) -> None:
        if not manages(ctx.table, ctx.actor):
            take_seat(ctx, ctx.actor, quietly=self._claims(ctx.actor))

    def plan(self, table: Table, actor: Actor) -> list[UserId]:
        require_unofficial(table, "it has no GM")
        player, was_gm = self.player, table.seat(self.player.id).gm
        if table.has_stake(player.id) and self.change != "remove":
            raise Refusal(f"{player.name} has had a side in this battle, and so is only a player until it ends.")
        bequeaths = was_gm and self.change == "handover" and seals.opened_by(table, actor.id) != table.seals
        if not (manages(table, actor) or bequeaths):
            role = "player" if self.change == "remove" else "GM"
            wish = "take the GM's seat" if self._claims(actor) else f"make {player.name} a {role}"
            powers = ", and so see both sides and change what they like" if table.battle and role == "GM" else ""
            require_gm(table, actor, wish + powers)
        if self.change == "remove":
            if not was_gm:
                raise Refusal(f"{player.name} is not a GM here.")
            return []
        leaving = _leaving(table, actor, player.id) if self.change == "handover" else []
        if bequeaths and actor.id not in table.gms:  # they pass on their own game, and unseat nobody
            leaving = []
        if was_gm and not leaving and self._seals_left(table, actor) == table.seals:
            raise Refusal(f"{player.name} is already the GM.")
        require_room_for(table, player.id)
        return leaving

    def apply(self, ctx: ActionContext, plan: list[UserId]) -> SeatChanged:
        player = self.player
        if self.change == "remove":
            _step_down(ctx, player.id)
            return SeatChanged(player.id, "made player")
        left = self._seals_left(ctx.table, ctx.actor)
        opened = [seal for seal in ctx.table.seals if seal not in left]
        earlier = [gm for seal in opened for gm in seal.gms] if self.change == "handover" else []
        ctx.change(seals=left)
        _readmit(ctx, player, gm=True)
        if (seat := ctx.table.seat(player.id)).welcomed and seat.chips:  # a GM gets no starting chip
            ctx.change_seat(player.id, chips=max(0, seat.chips - chip_rules(ctx.table).starting), welcomed=False)
        for gm in plan:
            _step_down(ctx, gm)
        for gm in (*plan, *earlier):
            _pass_on_opposition(ctx, gm, player.id)
        return SeatChanged(player.id, "took over" if plan or earlier else "made gm")

    def _seals_left(self, table: Table, actor: Actor) -> tuple[Seal, ...]:
        """An earlier GM opens their own secrets by naming a GM. A handover by Manage Channels opens everybody's."""
        return () if self.change == "handover" and manages(table, actor) else seals.opened_by(table, actor.id)

    def _claims(self, actor: Actor) -> bool:
        return self.player.id == actor.id and self.change != "remove"


def _leaving(table: Table, actor: Actor, heir: UserId) -> list[UserId]:
    """A GM hands over their own seat. Anybody else who may hand the table over hands over all of it."""
    gms = [gm for gm in table.gms if gm != heir]
    return [actor.id] if actor.id in gms else gms


def _readmit(ctx: ActionContext, person: Person, *, gm: bool = False) -> None:
    if person.id in ctx.session.seats:
        ctx.change_seat(person.id, barred=False, gm=gm)
        give_starting_chips(ctx, person.id)
    take_seat(ctx, person, quietly=True, gm=gm)


def _step_down(ctx: ActionContext, user: UserId) -> None:
    ctx.change_seat(user, gm=False)
    give_starting_chips(ctx, user)


def _pass_on_opposition(ctx: ActionContext, old: UserId, new: UserId) -> None:
    for piece in ctx.table.every(Piece):
        if piece.owner == old and piece.side == OPPOSITION and ctx.table.battle is None:
            ctx.put(piece.but(owner=new))
