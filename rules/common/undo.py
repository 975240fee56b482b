"""Taking a change back: everything after it is replayed without it."""

from dataclasses import dataclass

from rules.common.session import CarryOn
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.table.action import Outcome
from rules.table.history import History, Kept, Step, Timeline
from rules.table.request import Request
from rules.table.rights import require_gm
from rules.table.scene import Scene


class Undo(Request):
    entry: str | None = None  # an origin, fixed when another player is asked to agree


@dataclass(frozen=True)
class Undone:
    timeline: Timeline
    step: Step
    was: Outcome
    restored: Step | None  # the action whose old dice stand again, when a re-roll is undone


def undo(history: History, request: Undo, actor: Actor, origin: str) -> Undone:
    step = _target(history, request, history.scene(actor, origin))
    first = history.find(step.amends) if step.amends else step
    timeline = history.since(first)
    rest = [other for other in timeline.steps if other != step]
    restored = first if step.amends else None
    return Undone(timeline.rewritten(rest, free=first), step, timeline.outcome(step), restored)


def _target(history: History, request: Undo, scene: Scene) -> Step:
    user, gms = scene.actor.id, scene.table.gms
    if user not in scene.session.seated:
        raise Refusal("Only somebody at this table can undo. Take a seat with /session join.")
    # Carrying on an idle session is the price of reaching /undo at all, and never what it is aimed at.
    known = [k for k in history.kept if k.step.known_to(user, scene.table) and k.step.action != CarryOn().pack()]
    changes = [kept.step for kept in known if kept.before]
    if not changes:
        raise Refusal("There is no recent change to undo. A plain roll or a note changes nothing, and stands.")
    step = history.find(request.entry) if request.entry else changes[-1]
    own = _last_own(known, user)
    if user not in gms and own and not own.rolled and not request.entry and (gms or own == step):
        return own
    if gms and user not in gms and own:
        raise Refusal("Your last action rolled dice, so it stands unless the GM uses /undo.")
    if step.secret:
        scene.keep_secret()
    require_gm(scene, f"undo entry {step.seq} (/{step.command} by {step.actor.name})", entry=step.origin)
    return step


def _last_own(known: list[Kept], user: str) -> Step | None:
    own = (kept for kept in reversed(known) if kept.step.actor.id == user)
    return next((kept.step for kept in own if kept.before or kept.step.rolled), None)
