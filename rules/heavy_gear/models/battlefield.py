"""Heavy Gear's state apart from its pieces: zones, typed ranges, sightings and commanders."""

from math import ceil
from typing import Literal, Self

from rules.core.model import FrozenModel
from rules.core.piece import PieceId, Side
from rules.engine.models.state import GameState
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.fighter import Weapon
from rules.map.hexes import Hex


class Zone(FrozenModel):
    """An area under saturation fire."""

    id: str
    number: int
    firer: PieceId
    weapon: Weapon
    attack: int | None  # the firer's total; None for a fumble
    rof: int
    spread: bool = False
    by_vehicle: bool = False
    paused: bool = False  # a vehicle's, from the round's end until its owner pays to hold it again
    hex: Hex | None = None  # on a map, where it lies
    beside: Hex | None = None  # its second hex, when spread
    lane: tuple[Hex, ...] = ()  # between a character and their zone
    known_to: tuple[Side, ...] = ()  # under fog
    exposed: tuple[PieceId, ...] = ()
    covered: tuple[PieceId, ...] = ()
    attacked: tuple[PieceId, ...] = ()  # this round
    pinned: tuple[PieceId, ...] = ()  # failed their Willpower test this round

    @property
    def ref(self) -> str:
        return f"#{self.id}"

    @property
    def about(self) -> tuple[PieceId, ...]:
        return self.firer, *self.exposed, *self.covered, *self.attacked, *self.pinned

    @property
    def beaten(self) -> tuple[Hex, ...]:
        return tuple(filter(None, [self.hex, self.beside]))

    @property
    def under_fire(self) -> tuple[Hex, ...]:
        """The hexes that it attacks anybody for entering."""
        return (*self.beaten, *self.lane)

    def rof_bonus(self, rules: HeavyGearRules) -> int:
        return self.rof * rules.saturation.vehicle_rof_percent // 100 if self.by_vehicle else self.rof

    def threshold(self, rules: HeavyGearRules) -> int:
        if self.attack is None:
            return 0
        full = self.attack + self.rof_bonus(rules)
        return ceil(full * rules.saturation.spread_percent / 100) if self.spread else full


class SideCommand(FrozenModel):
    """One side's leaders and command points."""

    leader: PieceId | None = None
    assistant: PieceId | None = None
    tcp: int | None = None  # None until this combat's pool has been drawn
    lcp: int | None = None  # what the leader has left to give; None until generated this round
    unreached: tuple[PieceId, ...] = ()  # failed transfers this round
    icp: int = 0
    bid: int | None = None  # this round's tactical initiative result
    rolled: bool = False
    groups: int | None = None

    def after_round(self) -> Self:
        return type(self)(leader=self.leader, assistant=self.assistant, tcp=self.tcp)

    def after_combat(self) -> Self:
        return type(self)(leader=self.leader, assistant=self.assistant)


class Distance(FrozenModel):
    """The range last given between two pieces, which holds until either moves."""

    between: tuple[PieceId, PieceId]
    measure: int | Literal["point blank", "short", "medium", "long", "extreme"]  # a number is in metres


class Sighting(FrozenModel):
    """A successful detection, kept for indirect fire."""

    spotter: PieceId
    target: PieceId
    value: int  # the best detection value, which caps a called shot's margin
    obscurement: int | None = None  # the total along the line, if given and neither has moved since
    active: bool = False  # active sensors found it


class FireMission(FrozenModel):
    """Artillery or an air strike that has been called, and is yet to land."""

    id: str
    side: Side
    kind: Literal["artillery", "air"]
    round: int  # at whose end it lands
    hex: Hex | None = None  # artillery's, on a map
    target: PieceId | None = None  # otherwise
    cap: int | None = None  # on its margin


class Battlefield(GameState):
    """What Heavy Gear remembers apart from its pieces."""

    kind: Literal["heavy_gear"] = "heavy_gear"
    zones: tuple[Zone, ...] = ()
    commands: dict[Side, SideCommand] = {}
    distances: tuple[Distance, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    smoke: tuple[Hex, ...] = ()  # until the round ends
    missions: tuple[FireMission, ...] = ()
    bystanders: tuple[PieceId, ...] = ()  # left out as the combat began, until they roll initiative
    active: PieceId | None = None  # whose turn it is
    turns_over: bool = False  # everybody has had one this round
    reminded_of: PieceId | None = None  # whose turn the table was last reminded of
    first_choice: Side | None = None  # who won tactical initiative this round

    @property
    def turns_begun(self) -> bool:
        return bool(self.active) or self.turns_over

    def command(self, side: Side) -> SideCommand:
        return self.commands.get(side) or SideCommand()


class Signals(FrozenModel):
    """The strongest of each kind of electronic warfare that one side is putting out."""

    ecm: int | None = None
    eccm: int | None = None
    passive_ecm: int = 0
    passive_eccm: int = 0


class SeenBattlefield(Battlefield):
    """The battlefield in a view, with what everybody can tell although it comes from secret values."""

    signals: dict[Side, Signals] = {}  # of each side that has anything switched on
    bidders: tuple[Side, ...] = ()  # yet to bid for initiative
    tied: tuple[Side, ...] = ()  # and yet to count their groups
    jammed: tuple[PieceId, ...] = ()
    commanders: dict[Side, PieceId | None] = {}  # of each side that has one; None if the viewer can't see it
