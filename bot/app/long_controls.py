"""Giving a short id to any control whose request won't fit Discord's 100 characters."""

from hashlib import blake2s

from bot.app.caller import Caller
from bot.app.control_ids import MAX_ID, custom_id
from bot.replies.card import Card, Control, Menu
from bot.store import offers
from bot.store.database import Statement
from bot.store.offers import Offer
from rules.engine.request import Request


class Resume(Request, tag="Resume"):
    """Carry out a saved request, with the answer to any question about it."""

    id: str
    say: str | tuple[str, ...] = ""


def shortened(card: Card, caller: Caller) -> tuple[Card, list[Statement]]:
    """The card with every control short enough, and the statements that save the long ones."""
    controls: list[Control] = []
    statements: list[Statement] = []
    for control in card.controls:
        if len(custom_id(caller.table_id, control)) > MAX_ID:
            field = control.field if isinstance(control, Menu) else None
            offer = Offer(actor=caller.actor, request=control.request.pack(), awaits="press", field=field)
            # The same control on a later card takes no more room.
            resume = Resume(
                id=blake2s(f"{caller.table_id}{offer.model_dump_json()}".encode(), digest_size=12).hexdigest()
            )
            statements += offers.save(resume.id, caller.table_id, offer, caller.time)
            control = control._replace(request=resume)
            control = control._replace(field="say") if isinstance(control, Menu) else control
        controls.append(control)
    return card.but(controls=controls), statements
