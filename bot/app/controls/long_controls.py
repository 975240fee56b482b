"""Giving a short id to any control or form whose request won't fit Discord's 100 characters."""

from hashlib import blake2s

from pydantic import InstanceOf

from bot.app.caller import Caller
from bot.app.controls.ids import MAX_ID, custom_id
from bot.replies.card import Card, CardButton, Control, Form
from bot.store import offers
from bot.store.database import Statement
from bot.store.offers import Offer
from rules.core.people import Person
from rules.engine.request import Request


class Resume(Request, tag="Resume"):
    """Carry out a saved request, with the answer to any question about it."""

    id: str
    # A form's answers are a dictionary.
    say: str | tuple[str, ...] | dict[str, str | tuple[str, ...]] | InstanceOf[Person] = ""


def shortened(card: Card, caller: Caller) -> tuple[Card, list[Statement]]:
    """The card with every id short enough, and the statements that save the long requests."""
    statements: list[Statement] = []

    def short(control: Control | Form) -> Control | Form:
        if len(custom_id(caller.table_id, control)) <= MAX_ID:
            return control
        field = None if isinstance(control, CardButton) else control.field
        offer = Offer(actor=caller.actor, request=control.request.pack(), awaits="press", field=field or None)
        # The same control on a later card takes no more room.
        resume = Resume(id=blake2s(f"{caller.table_id}{offer.model_dump_json()}".encode(), digest_size=12).hexdigest())
        statements.extend(offers.save(resume.id, caller.table_id, offer, caller.time))
        if isinstance(control, CardButton):
            return control._replace(request=resume)
        return control._replace(request=resume, field="say")

    return card.but(controls=list(map(short, card.controls)), form=card.form and short(card.form)), statements
