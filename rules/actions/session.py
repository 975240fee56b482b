"""Starting and ending a session, and who sits where."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.core.people import Person, UserId
from rules.core.piece import OPPOSITION, Piece
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.permissions import require_gm, require_gm_or_player
from rules.engine.scene import Scene
from rules.engine.seats import meet, require_room_for, take_seat, welcome
from rules.engine.session import Session
from rules.engine.settings import Game, defaults

Role: TypeAlias = Literal["gm", "player"]
GmChange: TypeAlias = Literal["add", "remove", "handover"]


@dataclass(frozen=True)
class SessionStarted:
    by: UserId


@dataclass(frozen=True)
class SessionEnded:
    session: Session
    lapsed: bool


@dataclass(frozen=True)
class SeatChanged:
    player: UserId
    change: Literal["joined", "seated", "unseated", "made gm", "made player", "took over"]


@dataclass(frozen=True)
class CarriedOn:
    pass


class StartSession(Action, tag="StartSession"):
    play: Game = "rpg"
    title: str = ""
    role: Role | None = None

    @property
    def command(self) -> str:
        return "session start"

    @property
    def needs_session(self) -> bool:
        return False

    def run(self, scene: Scene) -> SessionStarted:
        table, user = scene.table, scene.actor.id
        if table.session:
            raise Refusal("A session is already running here. Use /session join, or /session end it first.")
        if self.play != table.game:
            scene.change(game=self.play, settings=defaults(self.play))
        number = table.sessions_played + 1
        scene.change(session=Session(number=number, title=self.title), sessions_played=number)
        meet(scene, scene.actor)
        scene.change_seat(user, gm=self.role == "gm" if self.role else self.play == "rpg")
        welcome(scene, user)
        return SessionStarted(user)


class EndSession(Action, tag="EndSession"):
    lapsed: bool = False  # left idle, so that anybody may close it

    @property
    def command(self) -> str:
        return "session end"

    @property
    def needs_session(self) -> bool:
        return False

    def run(self, scene: Scene) -> SessionEnded:
        session = scene.table.session
        if session is None:
            raise Refusal("No session is running here. /session start begins one.")
        if not (self.lapsed or scene.actor.manager):
            require_gm_or_player(scene, "end the session")
        scene.change(session=None)
        scene.change_battlefield(declarations=())
        return SessionEnded(session, self.lapsed)


class CarryOn(Action, tag="CarryOn"):
    """Keep an idle session, and stop asking about it."""

    @property
    def command(self) -> str:
        return "session status"

    @property
    def seats_actor(self) -> bool:
        return False

    def run(self, scene: Scene) -> CarriedOn:
        scene.change_session(unhurried=True)
        return CarriedOn()


class Join(Action, tag="Join"):
    @property
    def command(self) -> str:
        return "session join"

    @property
    def seats_actor(self) -> bool:
        return False

    def run(self, scene: Scene) -> SeatChanged:
        if scene.actor.id in scene.session.seated:
            raise Refusal("You already have a seat. /session status shows the table.")
        take_seat(scene, scene.actor, quietly=True)
        return SeatChanged(scene.actor.id, "joined")


class SeatPlayer(Action, tag="SeatPlayer"):
    player: Person

    @property
    def command(self) -> str:
        return "session seat"

    def run(self, scene: Scene) -> SeatChanged:
        require_gm(scene, f"seat {self.player.name}")
        if self.player.id in scene.session.seated:
            raise Refusal(f"{self.player.name} already has a seat.")
        _readmit(scene, self.player)
        return SeatChanged(self.player.id, "seated")


class UnseatPlayer(Action, tag="UnseatPlayer"):
    player: Person

    @property
    def command(self) -> str:
        return "session unseat"

    def run(self, scene: Scene) -> SeatChanged:
        require_gm(scene, f"unseat {self.player.name}")
        seat = scene.table.seat(self.player.id)
        if seat.gm:
            raise Refusal(f"{self.player.name} is a GM. Use /session gm action:remove first.")
        if seat.barred:
            raise Refusal(f"{self.player.name} is already unseated.")
        if scene.session.seated == [self.player.id]:
            raise Refusal("That would leave nobody at the table. Use /session end instead.")
        require_room_for(scene, self.player.id)
        meet(scene, self.player)
        scene.change_seat(self.player.id, barred=True)
        return SeatChanged(self.player.id, "unseated")


class ChangeGm(Action, tag="ChangeGm"):
    player: Person
    change: GmChange = "add"

    @property
    def command(self) -> str:
        return "session gm"

    @property
    def seats_actor(self) -> bool:
        return False

    def run(self, scene: Scene) -> SeatChanged:
        player, was_gm = self.player, scene.table.seat(self.player.id).gm
        if not scene.actor.manager:
            claim = player.id == scene.actor.id and self.change != "remove"
            take_seat(scene, scene.actor, quietly=claim)
            role = "player" if self.change == "remove" else "GM"
            require_gm(scene, "take the GM's seat" if claim else f"make {player.name} a {role}")
        if self.change == "remove":
            if not was_gm:
                raise Refusal(f"{player.name} is not a GM here.")
            _step_down(scene, player.id)
            return SeatChanged(player.id, "made player")
        others = _leaving(scene, player.id) if self.change == "handover" else []
        if was_gm and not others:
            raise Refusal(f"{player.name} is already the GM.")
        _readmit(scene, player, gm=True)
        if (seat := scene.table.seat(player.id)).welcomed and seat.chips:  # a GM gets no starting chip
            scene.change_seat(player.id, chips=seat.chips - 1, welcomed=False)
        for gm in others:
            _step_down(scene, gm)
            _pass_on_opposition(scene, gm, player.id)
        return SeatChanged(player.id, "took over" if others else "made gm")


def _leaving(scene: Scene, heir: UserId) -> list[UserId]:
    """A GM hands over their own seat. Anybody else who may hand the table over hands over all of it."""
    gms = [gm for gm in scene.table.gms if gm != heir]
    return [scene.actor.id] if scene.actor.id in gms else gms


def _readmit(scene: Scene, person: Person, *, gm: bool = False) -> None:
    if person.id in scene.session.seats:
        scene.change_seat(person.id, barred=False, gm=gm)
        welcome(scene, person.id)
    take_seat(scene, person, quietly=True, gm=gm)


def _step_down(scene: Scene, user: UserId) -> None:
    scene.change_seat(user, gm=False)
    welcome(scene, user)


def _pass_on_opposition(scene: Scene, old: UserId, new: UserId) -> None:
    for piece in scene.table.every(Piece):
        if piece.owner == old and piece.side == OPPOSITION:
            scene.put(piece.but(owner=new))
