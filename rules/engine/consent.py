"""Requests that wait for somebody else's agreement."""

from collections.abc import Container
from typing import ClassVar, Literal, Self

from rules.core.people import Actor, UserId
from rules.core.piece import PieceId
from rules.engine.models.state import Decision, Table
from rules.engine.request import Request

MAX_CONSENTS = 20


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

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(request="", secret_terms="")


def asking(table: Table, consent: Consent) -> Table:
    """The table with that request waiting. Past the limit, the oldest lapses."""
    lapsed = list(table.waiting(Consent).values())[: 1 - MAX_CONSENTS]
    return table.but(decisions=(*table.settled(*lapsed).decisions, consent))
