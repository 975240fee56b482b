"""Undo: replays the history without one step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from rules.actions.session import CarryOn
from rules.core.people import Actor, UserId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.history import Diverged, History, SavedStep, Step, Timeline
from rules.engine.permissions import NeedsAgreement, require_gm, require_one_of
from rules.engine.request import Request
from rules.engine.running import Outcome


class Undo(Request):
    """A request to take back the last change."""

    entry: str | None = None  # an origin, fixed when somebody is asked to agree or confirm
    late: bool = False  # its actor has kept the game waiting, as the application knows


@dataclass(frozen=True)
class Undone:
    """The history without a step."""

    timeline: Timeline
    step: Step
    was: Outcome
    restored: Step | None  # the action whose old dice stand again, when a re-roll is undone
    followers: Sequence[tuple[Step, Outcome]]  # the automatic steps that go with it


def undo(history: History, request: Undo, actor: Actor) -> Undone:
    step = step_to_undo(history, request, actor)
    first = history.find(step.amends) if step.amends else step
    timeline = history.since(first)
    followers = _followers(history, step)
    taken_back = {each.seq for each in (step, *followers)}
    rest = [other for other in timeline.steps if other.seq not in taken_back]
    try:
        rewritten = timeline.rewritten(rest, free=first)
    except Diverged as diverged:
        raise _way_past(diverged, history, actor.id) from None
    gone = [(follower, timeline.outcome(follower)) for follower in followers]
    return Undone(rewritten, step, timeline.outcome(step), first if step.amends else None, gone)


def _followers(history: History, step: Step) -> list[Step]:
    """What took itself after the step, and the computer's reply. Undone alone, they would only be taken again."""
    return list(takewhile(lambda later: later.unasked, (later for later in history.steps if later.seq > step.seq)))


def _why_it_stands(history: History, own: Step, latest: Step) -> str | None:
    """Why its actor can't take it back on their own, to follow "Your last action"."""
    if own.rolled:
        return "rolled dice"
    steps = (own, *_followers(history, own))
    if any(step.rolled or step.discovered or step.actor.id != own.actor.id for step in steps):
        return "showed you something new"
    if history.present.battle is None:
        return None
    if own.actor.seconded_by:
        return f"was agreed with {own.actor.seconded_by.name}"
    # Steps that were kept secret count too: their effects may have been seen.
    later = [kept.step for kept in history.kept if kept.step.seq > own.seq and kept.before is not None]
    if own != latest or any(step.rolled or step.discovered for step in later):
        return "has been followed by more play"
    if _put_back(history, own):
        return "took a side from its player"
    return "showed you a side's secrets" if _took_a_side(history, own) else None


def _took_a_side(history: History, own: Step) -> bool:
    """Undone, it would leave no record that the player knows that side's secrets."""
    was, now = history.table_before(own).battle, history.present.battle
    return bool(was and now and was.side_of(own.actor.id) != now.side_of(own.actor.id))


def _put_back(history: History, step: Step) -> list[UserId]:
    """The people who have left a side, and would have it again without the step."""
    now = history.present.battle
    if not (now and any(force.former for force in now.forces.values())):
        return []
    was = history.table_before(step).battle
    return [user for user in history.present.running.seated if was and was.side_of(user) and not now.side_of(user)]


def _way_past(diverged: Diverged, history: History, user: UserId) -> Refusal:
    """/undo passes over a roll that changed nothing, so one that is in the way must be offered by name."""
    later, table = diverged.step, history.present
    may_undo = (user in table.gms or not table.gms) and later.known_to(user, table)
    if not may_undo or SavedStep(later, None) not in history.kept:
        return diverged
    question = f"That would change entry {later.seq} (/{later.command} by {later.actor.name}). Undo that one first?"
    return NeedsConfirmation(question, f"Undo entry {later.seq}", "entry", later.origin)


def step_to_undo(history: History, request: Undo, actor: Actor) -> Step:
    """The step that is meant, if the actor may undo it. Nothing is replayed to find out."""
    table = history.present
    user, gms = actor.id, table.gms
    if user not in table.running.seated:
        raise Refusal("Only somebody at this table can undo. Take a seat with /session join.")
    if table.battle and user not in (*gms, table.battle.umpire) and table.battle.side_of(user) is None:
        raise Refusal("Only those who have a side in this battle can undo in it.")
    # Starting a session, or carrying on an idle one, is the price of reaching /undo at all, and never its aim.
    known = [k for k in history.kept if k.step.known_to(user, table) and k.step.action != CarryOn().pack()]
    known = [kept for kept in known if not kept.step.unasked and kept.step.command != "session start"]
    changes = [kept.step for kept in known if kept.before]
    if not changes:
        raise Refusal("There is no recent change to undo. A plain roll or a note changes nothing, and stands.")
    step = history.find(request.entry) if request.entry else changes[-1]
    own = _last_own(known, user)
    if user not in gms and own:
        why = "came after your last reminder" if request.late else _why_it_stands(history, own, latest=changes[-1])
        if not why and not request.entry and (gms or own == step):
            return own
        if gms:
            raise Refusal(f"Your last action {why or 'is over'}, so it stands unless the GM uses /undo.")
    try:
        wish = f"undo entry {step.seq} (/{step.command} by {step.actor.name})"
        require_gm(table, actor, wish)
        if not gms:
            require_one_of(_put_back(history, step), actor, wish)
    except NeedsAgreement as question:
        raise question.pinned(request.but(entry=step.origin), secret=step.secret) from None
    return step


def _last_own(known: list[SavedStep], user: UserId) -> Step | None:
    own = (kept for kept in reversed(known) if kept.step.actor.id == user)
    return next((kept.step for kept in own if kept.before or kept.step.rolled), None)
