"""/scene: each has its own cast, map and combat, and the players' pieces go from one to the next."""

from dataclasses import dataclass

from rules.actions.rounds import EndCombat
from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import Name, fold_name, pick
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.ground.placing import stand
from rules.engine.interfaces.announcements import MapReplaced
from rules.engine.interfaces.ruleset import announce, partners
from rules.engine.missions.leaving import take_off
from rules.engine.models.state import Scene, Table
from rules.engine.permissions import require_gm, require_gm_or_player
from rules.engine.seals import require_unsealed
from rules.engine.seats import party
from rules.map.hexes import Facing

MAX_SCENES = 20
FIRST = "Opening"  # the name of whatever was on the table before any scene was named


@dataclass(frozen=True)
class SceneChanged(OfNoPiece):
    """The table plays another scene."""

    name: str
    new: bool
    left: str | None  # the one that has been kept for later


@dataclass(frozen=True)
class SceneDropped(OfNoPiece):
    """A scene and its cast are gone."""

    name: str


def _known(table: Table, typed: str) -> str | None:
    return next((name for name in table.off_stage if fold_name(name) == fold_name(typed)), None)


def _require_open_table(table: Table) -> None:
    if table.battle:
        raise Refusal(f"{table.battle.name} is being fought here. Scenes change once it is over.")


class ChangeScene(Action[None], tag="scene.change", command="scene"):
    """Save the present scene, and switch to a new or a saved one."""

    name: Name
    confirmed: bool = False

    def plan(self, table: Table, actor: Actor) -> None:
        _require_open_table(table)
        if fold_name(self.name) == fold_name(table.scene_name):
            raise Refusal(f"{table.scene_name} is the scene being played. Name another.")
        if not _known(table, self.name) and len(table.off_stage) + 1 >= MAX_SCENES:
            raise Refusal(f"A table keeps {MAX_SCENES} scenes at most. Delete one with /scene drop:True.")
        if left := _known(table, self.name):
            require_unsealed(table, left, "A scene of that name")
        require_gm_or_player(table, actor, "change the scene")
        # The players' pieces come along, and a scene with no map has no fog.
        unfogs = table.fogged and len({piece.side for piece in party(table, Piece)}) > 1
        if unfogs and not self.confirmed:
            raise NeedsConfirmation("Another scene can lift the fog from every player's pieces.", "Change it anyway")
        require_gm(table, actor, "change the scene" + (", which can lift the fog" if unfogs else ""))

    def apply(self, ctx: ActionContext, plan: None) -> SceneChanged:
        table, told = ctx.table, len(ctx.events)
        others = dict(table.off_stage)
        name = _known(table, self.name) or self.name
        coming, leaving = others.pop(name, None), _put_away(ctx)
        left = table.scene_name or next(n for n in (FIRST, f"{FIRST} scene") if fold_name(n) != fold_name(name))
        if kept := bool(table.scene_name or leaving.cast or leaving.map or leaving.round):
            others[left] = leaving
        if coming:
            _restore(ctx, coming)
        ctx.change(scene_name=name, off_stage=others)
        del ctx.events[told:]  # what ended or left along the way is no news
        return SceneChanged(name, coming is None, left if kept else None)


class DropScene(Action[str], tag="scene.drop", command="scene"):
    """Delete a scene that isn't being played."""

    name: Name

    def plan(self, table: Table, actor: Actor) -> str:
        _require_open_table(table)
        require_gm(table, actor, "delete a scene")
        if fold_name(self.name) == fold_name(table.scene_name):
            raise Refusal(f"{table.scene_name} is being played. Change to another scene first.")
        return pick(self.name, (name for name in table.off_stage if not table.keepers(name)), "other scene")

    def apply(self, ctx: ActionContext, plan: str) -> SceneDropped:
        ctx.change(off_stage={name: scene for name, scene in ctx.table.off_stage.items() if name != plan})
        ctx.keep_secret()
        return SceneDropped(plan)


def _put_away(ctx: ActionContext) -> Scene:
    """Clear the table of all but the players' pieces, and return it as it was."""
    table = ctx.table
    own = [each for each in table.decisions if each.about or each.lapses or each.secret or isinstance(each, Awaited)]
    travelling = [piece.id for piece in party(table, Piece)]
    scene = Scene(
        party=travelling,
        decisions=own,
        **{field: getattr(table, field) for field in Scene.model_fields.keys() - {"party", "decisions"}},
    )
    ctx.settle(*own)
    EndCombat().apply(ctx, None)
    ctx.change(map=None)
    announce(ctx, MapReplaced())
    for piece in scene.cast:
        take_off(ctx, piece)
    return scene


def _restore(ctx: ActionContext, scene: Scene) -> None:
    travellers = ctx.table.pieces
    ctx.change(
        **{field: getattr(scene, field) for field in Scene.model_fields.keys() - {"party", "decisions"}},
        decisions=(*ctx.table.decisions, *scene.decisions),
    )
    for gone in (scene.pieces[piece] for piece in scene.party if piece not in travellers):
        take_off(ctx, gone)
    for piece in travellers.values():
        ctx.put(piece.back_in_combat(scene.pieces[piece.id]) if scene.round and piece.id in scene.party else piece)
    taken = {fold_name(piece.name) for piece in travellers.values()}
    for piece in scene.cast:
        if fold_name(piece.name) in taken:
            ctx.put(ctx.latest(piece).but(name=ctx.table.free_name(piece.name)))
    for piece in travellers.values():  # a pilot may have got in or out meanwhile
        places = [at for partner in reversed(partners(ctx.table, piece)) if (at := ctx.table.position(partner))]
        if places:
            stand(ctx, piece, places[0].but(facing=places[0].facing or Facing.N))
