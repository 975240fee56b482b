"""/settings: the table's house rules, and each person's auto-defend."""

import re
from dataclasses import dataclass
from typing import get_args

from rules.core.people import Actor, UserId
from rules.core.refusals import Refusal
from rules.core.text import pick
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import Correction, Legality, OpenToAll
from rules.engine.models.settings import MAX_REMIND, Settings, Switch
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm, require_unofficial
from rules.engine.seats import give_starting_chips

AUTO_DEFEND, REMIND = "auto-defend", "remind"
CHOICES: dict[str, tuple[str, ...]] = {
    name.replace("_", "-"): get_args(field.annotation) for name, field in Settings.model_fields.items()
} | {AUTO_DEFEND: get_args(Switch), REMIND: ("off", "1", "4", "12", "24", "48")}
_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def chosen(name: str, value: str) -> tuple[str, str]:
    """The setting and the value that were meant. The start of either is enough."""
    name = pick(name, CHOICES, "setting")
    if name == REMIND and (hours := re.fullmatch(r"([0-9]{1,9}) ?(?:h|hours?)?", value.lower())):
        if not 1 <= int(hours[1]) <= MAX_REMIND:
            raise Refusal(f"A reminder comes after 1 to {MAX_REMIND} hours. Give a number in that range, or off.")
        return name, str(int(hours[1]))
    return name, pick(_SYNONYMS.get(value.lower(), value), CHOICES[name], f"value of {name}")


def current(table: Table, user: UserId | None, name: str) -> str:
    if name == AUTO_DEFEND:
        return "on" if user in table.auto_defenders else "off"
    return str(getattr(table.settings, name.replace("-", "_")))


@dataclass(frozen=True)
class SettingChanged(OfNoPiece):
    """A setting has a new value."""

    by: UserId
    name: str
    value: str


class ChangeSetting(Action[SettingChanged], tag="ChangeSetting", command="settings"):
    """Change a house rule, or the actor's own auto-defend."""

    name: str
    value: str

    def legality(self, table: Table, actor: Actor) -> Legality:
        return OpenToAll() if chosen(self.name, self.value)[0] == AUTO_DEFEND else Correction()

    def plan(self, table: Table, actor: Actor) -> SettingChanged:
        name, value = chosen(self.name, self.value)
        if name == "turns" and table.battle:
            raise Refusal("A battle keeps its turns. The setting goes back to what it was when the battle ends.")
        if name == "fog":
            require_unofficial(table, "its fog stays as it is")
        if name != AUTO_DEFEND:
            require_gm(table, actor, f"set {name} to {value}")
        return SettingChanged(actor.id, name, value)

    def apply(self, ctx: ActionContext, plan: SettingChanged) -> SettingChanged:
        if plan.name == AUTO_DEFEND:
            others = tuple(other for other in ctx.table.auto_defenders if other != plan.by)
            ctx.change(auto_defenders=(*others, plan.by) if plan.value == "on" else others)
        else:
            ctx.change(settings=ctx.table.settings.but(**{plan.name.replace("-", "_"): plan.value}))
            for player in ctx.session.players:
                give_starting_chips(ctx, player)
        return plan
