"""Whose decision is due, and which answers are legal."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, ClassVar, Literal, Self, TypeVar

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.action import Action
from rules.engine.fair_play import is_correction
from rules.engine.permissions import controllers
from rules.engine.request import Request
from rules.engine.ruleset import ruleset_of, rulesets
from rules.engine.state import Decision, Table
from rules.engine.turns.awaited import Awaited
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView

MAX_CONSENTS = 20

R = TypeVar("R", bound=Request)


class Activation(Decision):
    """A side has pieces that are yet to act this round."""

    kind: Literal["activation"] = "activation"
    side: Side
    ready: tuple[PieceId, ...]

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, self.ready)

    def answers(self, view: TableView) -> Iterator[Request]:
        for piece in (view.pieces[ready] for ready in self.ready):
            yield from ruleset_of(piece).actions(view, piece)


class AnswerConsent(Request, tag="consent"):
    """Agree to a request, or decline it. Its asker can only withdraw it."""

    id: str
    agree: bool


class ReadConsent(Request, tag="consent.read"):
    """Read a request that is too secret for the channel, in order to answer it."""

    id: str


class Consent(Decision):
    """A request waits for somebody else to agree."""

    replayed: ClassVar[bool] = False  # it changes nothing in the game, and may itself ask for an undo

    kind: Literal["consent"] = "consent"
    asker: Actor
    request: str  # packed
    of: tuple[UserId, ...] = ()  # who alone can agree; with nobody, any other player
    secret_terms: str = ""  # what is asked, if only those who can agree may read it

    def deciders(self, table: Table) -> list[UserId]:
        seated = table.session.seated if table.session else []
        return [user for user in seated if user != self.asker.id and user in (self.of or seated)]

    def answers(self, view: TableView) -> Iterator[Request]:
        return (AnswerConsent(id=self.id, agree=agree) for agree in (True, False))

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(request="", secret_terms="")


def asking(table: Table, consent: Consent) -> Table:
    """The table with that request waiting. Past the limit, the oldest lapses."""
    lapsed = list(table.waiting(Consent).values())[: 1 - MAX_CONSENTS]
    return table.but(decisions=(*table.settled(*lapsed).decisions, consent))


def activations(pieces: Iterable[Piece]) -> list[Activation]:
    """For each side, those of the pieces that can act and haven't."""
    ready: dict[Side, list[PieceId]] = {}
    for piece in pieces:
        if not (piece.out_of_action or piece.has_acted):
            ready.setdefault(piece.side, []).append(piece.id)
    return [Activation(side=side, ready=tuple(ids)) for side, ids in ready.items()]


def due(table: Table) -> list[Decision]:
    """Everything that the game waits for: what is stored, then what each game's state of play calls for."""
    if not table.kept:
        return [*table.decisions, *(decision for ruleset in rulesets() for decision in ruleset.due(table))]
    waiting = [wait.decision for wait in table.waits] if isinstance(table, TableView) else awaited(table)
    return [*(decision for decision in table.decisions if not isinstance(decision, Awaited)), *filter(None, waiting)]


def legal(view: TableView, decision: Decision) -> Iterator[Request]:
    """The viewer's legal answers to one of `due(view)`. Listing them rolls nothing and changes nothing."""
    if view.viewer is None or view.viewer not in decision.deciders(view):
        return
    yield from (answer for answer, _ in with_plans(view, decision.answers(view)))


def with_plans(view: TableView, answers: Iterable[R]) -> Iterator[tuple[R, Any]]:
    """Those of the answers that the viewer could give, each with its plan if it is an action."""
    actor = view.actor
    for answer in answers:
        try:
            if isinstance(answer, Action) and is_correction(view, actor, answer):
                continue
            plan = answer.plan(view, actor) if isinstance(answer, Action) else None
        except NeedsConfirmation:
            plan = None
        except Refusal:
            continue
        yield answer, plan
