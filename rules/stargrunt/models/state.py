"""What Stargrunt remembers apart from its units."""

from typing import Literal, TypeAlias

from rules.core.model import FrozenModel
from rules.core.piece import PieceId, Side
from rules.engine.models.state import GameState
from rules.map.hexes import Hex
from rules.stargrunt.models.spot import Spot
from rules.stargrunt.models.unit import Guns, Salvo

Shell: TypeAlias = Literal["explosive", "anti-personnel", "anti-armor"]
MineKind: TypeAlias = Literal["mixed", "anti-personnel", "anti-vehicle"]
Payload: TypeAlias = Literal[Shell, "smoke"]


class Marker(FrozenModel):
    """A hidden unit or its dummy, as the enemy sees either."""

    hex: Hex
    side: Side
    in_position: bool = False
    proven: bool = False


class Barrage(FrozenModel):
    """What a battery fires."""

    guns: Guns
    shell: Payload = "explosive"
    salvo: Salvo


class Mission(FrozenModel):
    """Artillery fire that is on its way."""

    id: str
    side: Side
    caller: PieceId
    barrage: Barrage
    due: int  # the round in which it lands
    aim: Hex | None = None  # no view has it
    marked: tuple[Hex, ...] = ()  # the aim point among its dummies, in the map's order
    label: str = ""  # what the players call the aim point, off the map


class Cloud(FrozenModel):
    """Smoke in one hex."""

    hex: Hex
    until: int  # the round at whose end it clears


class Minefield(FrozenModel):
    """Mines round a hex. Only their side knows of them until they attack."""

    hex: Hex
    side: Side
    kind: MineKind
    shown: bool = False


class StargruntState(GameState):
    """Stargrunt's state apart from its units, such as fire missions and mines. It lasts until the combat ends."""

    kind: Literal["stargrunt"] = "stargrunt"
    spots: dict[str, Spot] = {}  # by `Spot.key`
    missions: tuple[Mission, ...] = ()
    chits: dict[Side, int] = {}  # for support, once a side has rolled for them
    supported: tuple[Side, ...] = ()  # those that have been granted a mission this turn
    bursts: tuple[Hex, ...] = ()  # the hexes that shells have covered this turn
    smoke: tuple[Cloud, ...] = ()
    minefields: tuple[Minefield, ...] = ()
    casevacs: tuple[PieceId, ...] = ()  # outside a battle, the units that have called one for next turn
    chooser: Side | None = None  # who picks the side that begins this turn
    forfeit: Side | None = None  # whose reaction fire has spent its next go
    markers: tuple[Marker, ...] = ()  # only in a view, which lacks the units that they come from
    mining: tuple[Side, ...] = ()  # only in a view: the sides that have a minefield still hidden
