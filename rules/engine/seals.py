"""Seals a GM's pieces and scenes when a session ends, as anybody can start the next as its GM."""

from rules.core.people import UserId
from rules.core.piece import PLAYERS, Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.models.battle import is_computer
from rules.engine.models.session import Seal
from rules.engine.models.state import Table


def at_session_end(table: Table) -> tuple[Seal, ...]:
    """The table's seals, with one for its present GMs. Of the earlier ones, those that still hold anything stay."""
    if not table.gms:
        return table.seals
    pieces = [*table.pieces.values(), *(piece for scene in table.off_stage.values() for piece in scene.cast)]
    present = {*(piece.id for piece in pieces), *table.off_stage}
    seal = Seal(
        gms=table.gms,
        pieces=[piece.id for piece in pieces if _is_gms_secret(table, piece) and not table.keepers(piece.id)],
        scenes=[name for name in table.off_stage if not table.keepers(name)],
    )
    return (*(earlier for earlier in table.seals if present.intersection([*earlier.pieces, *earlier.scenes])), seal)


def opened_by(table: Table, gm: UserId) -> tuple[Seal, ...]:
    """The seals that are left once that person is GM of their own accord."""
    return tuple(seal for seal in table.seals if gm not in seal.gms)


def require_unsealed(table: Table, secret: PieceId | str, name: str) -> None:
    if keepers := table.keepers(secret):
        whose = listed(map(table.name, keepers), "or")
        raise Refusal(
            f"{name} is left from an earlier GM's game. {whose}, or somebody with Manage Channels, "
            "can pass that game on with /session gm action:handover."
        )


def _is_gms_secret(table: Table, piece: Piece) -> bool:
    private = piece.hidden or bool(piece.notes)
    if piece.owner is None or is_computer(piece.owner):
        return private
    return piece.owner in table.gms and (private or piece.side != PLAYERS)
