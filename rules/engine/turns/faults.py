"""Broken rules of the turn: kept turns refuse the order, and free turns allow it with a reminder."""

from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.engine.events import Reminder
from rules.engine.models.state import Table


class TurnFault(NamedTuple):
    """How an order breaks a rule of the turn. Such a rule is one function, which returns this or None."""

    cause: str  # a sentence, which both the refusal and the reminder start with
    way_out: str = ""  # ends the refusal
    advice: str = ""  # ends the reminder
    refusal: type[Refusal] = Refusal


def enforce(table: Table, fault: TurnFault | None) -> None:
    """Refuse the order if turns are kept. An action's `plan` calls this."""
    if fault and table.kept:
        raise fault.refusal(f"{fault.cause} {fault.way_out}".rstrip())


def reminders(table: Table, fault: TurnFault | None) -> list[Reminder]:
    """The reminder to give if turns are free. An action's `asides` or `apply` calls this."""
    return [Reminder(f"{fault.cause} {fault.advice}".rstrip())] if fault and not table.kept else []
