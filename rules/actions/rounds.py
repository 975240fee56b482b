"""/combat start, round and end, for the pieces of both games."""

from dataclasses import dataclass

from rules.core.piece import Piece, Side
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import comma_separated, counted, pick
from rules.engine.action import Action
from rules.engine.permissions import require_gm, require_gm_or_player
from rules.engine.scene import Scene
from rules.engine.seats import known_sides
from rules.heavy_gear.turn import initiative, rounds, sequence
from rules.heavy_gear.turn.sequence import InitiativeRolled


@dataclass(frozen=True)
class RoundBegan:
    round: int
    expired: tuple[str, ...] = ()
    rolled: tuple[InitiativeRolled, ...] = ()


@dataclass(frozen=True)
class CombatEnded:
    rounds: int


class StartCombat(Action, tag="StartCombat"):
    sides: str | None = None

    @property
    def command(self) -> str:
        return "combat start"

    def run(self, scene: Scene) -> RoundBegan:
        require_gm_or_player(scene, "start a combat")
        # An attack or a detection opens round 1 by itself, and initiative can still be rolled in it.
        field = scene.table.battlefield
        if scene.table.round > 1 or field.active or field.turns_over:
            raise Refusal(f"Combat is in round {scene.table.round} already. Use /combat round, or /combat end it.")
        return _begin(scene, self._sides(scene))

    def _sides(self, scene: Scene) -> list[Side]:
        known = known_sides(scene.table, scene.actor.id)
        typed = comma_separated(self.sides or "")
        return [known[pick(name, known, "side")] for name in typed] or scene.table.sides


def _begin(scene: Scene, sides: list[Side]) -> RoundBegan:
    scene.change(round=1)
    sequence.open_combat(scene)
    if sequence.by_leaders(scene.table):
        return RoundBegan(1)
    rolled = initiative.roll_for(scene, sides)
    initiative.pass_turn(scene, None)
    return RoundBegan(1, rolled=rolled)


class NextRound(Action, tag="NextRound"):
    after: int | None = None  # how many rounds had ended when the pressed card was posted
    confirmed: bool = False

    @property
    def command(self) -> str:
        return "combat round"

    def run(self, scene: Scene) -> RoundBegan:
        require_gm_or_player(scene, "advance the round")
        table = scene.table
        if self.after not in (None, table.rounds_ended):
            raise Refusal("That round is over already. /combat status shows the present one.")
        if not table.round:
            return _begin(scene, table.sides)
        _confirm_dropping_attacks(scene, self.confirmed, "End the round anyway")
        expired = rounds.expiring(table)
        rounds.close_round(scene)
        pieces = {piece.id: piece.after_round() for piece in scene.table.every(Piece)}
        scene.change(pieces=pieces, round=table.round + 1, rounds_ended=table.rounds_ended + 1)
        sequence.open_combat(scene)
        rounds.open_round(scene)
        if not sequence.by_leaders(scene.table):
            initiative.pass_turn(scene, None)
        return RoundBegan(scene.table.round, tuple(expired))


class EndCombat(Action, tag="EndCombat"):
    confirmed: bool = False

    @property
    def command(self) -> str:
        return "combat end"

    def run(self, scene: Scene) -> CombatEnded:
        require_gm_or_player(scene, "end the combat")
        table = scene.table
        if not table.round:
            raise Refusal("No combat is running. /combat start begins one, and so does any attack.")
        _confirm_dropping_attacks(scene, self.confirmed, "End the combat anyway")
        require_gm(scene, "end the combat")
        rounds.close_combat(scene)
        pieces = {piece.id: piece.after_combat() for piece in table.every(Piece)}
        scene.change(pieces=pieces, round=0, rounds_ended=table.rounds_ended + 1, breaches={})
        return CombatEnded(table.round)


def _confirm_dropping_attacks(scene: Scene, confirmed: bool, answer: str) -> None:
    waiting = len(scene.table.battlefield.declarations)
    if waiting and not confirmed:
        attacks = f"{counted(waiting, 'attack')} still {'waits' if waiting == 1 else 'wait'}"
        raise NeedsConfirmation(f"{attacks} for a defence, and would lapse. /combat status has the buttons.", answer)
