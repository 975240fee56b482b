"""What damage does to a squad."""

from dataclasses import dataclass

from rules.engine.context import ActionContext
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.infantry.squad import TROOPERS, Infantry

# For each face of the die, the trooper whom damage fills first, and which way it goes on.
STARTS = {1: (1, 1), 2: (3, 1), 3: (5, 1), 4: (6, -1), 5: (8, -1), 6: (10, -1)}


@dataclass(frozen=True)
class Losses:
    """What one hit did to a squad."""

    piece: Infantry
    stamina: int  # of an unhurt trooper
    fell: tuple[int, ...] = ()
    hurt: tuple[tuple[int, int], ...] = ()  # each other trooper who was hit, and the damage
    face: int | None = None  # which said where to start, unless it struck them all

    @property
    def downed(self) -> str | None:
        return self.piece.out_of_action if self.fell else None

    @property
    def effect(self) -> str:
        return "wiped out" if self.downed else "losses" if self.fell or self.hurt else "none"


def take(ctx: ActionContext, squad: Infantry, damage: int, *, each: bool) -> Losses:
    """Damage fills the troopers in turn, or else `each` takes it in full."""
    rules = rules_of(ctx.table)
    endurance = squad.endurance(rules)
    if not (damage and endurance):
        return Losses(squad, squad.stamina(rules))
    face = None if each else ctx.die("troopers", 6)
    taken = dict.fromkeys(endurance, damage) if face is None else _in_turn(endurance, damage, face)
    fell = tuple(trooper for trooper, points in taken.items() if points >= endurance[trooper])
    hurt = {trooper: points for trooper, points in taken.items() if trooper not in fell}
    wounds = [squad.wound(trooper) + hurt.get(trooper, 0) for trooper in range(1, TROOPERS + 1)]
    after = ctx.put(squad.but(fallen=sorted({*squad.fallen, *fell}), wounds=wounds if any(wounds) else ()))
    return Losses(after, squad.stamina(rules), fell, tuple(hurt.items()), face)


def _in_turn(endurance: dict[int, int], damage: int, face: int) -> dict[int, int]:
    first, step = STARTS[face]
    taken = {}
    for trooper in sorted(endurance, key=lambda trooper: (trooper - first) * step % TROOPERS):
        if damage:
            taken[trooper] = min(damage, endurance[trooper])
            damage -= taken[trooper]
    return taken
