"""Changing a table's house rules."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal

from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.legality import OpenToAll
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.engine.seats import give_starting_chips
from rules.house_rules import keys, values
from rules.house_rules.layers import in_force, layered, one_change, under_rules


@dataclass(frozen=True)
class RulesChanged(Public):
    """The table plays by other house rules."""

    was: HouseRules
    now: HouseRules


class ChangeRules(Action[Table]):
    """A change of house rules. Its plan is the table under them."""

    in_battle = OpenToAll()  # to be refused in words of its own

    @abstractmethod
    def changed(self, table: Table) -> Table: ...

    @abstractmethod
    def wish(self) -> str:
        """What the actor wants, for whoever must agree."""

    def plan(self, table: Table, actor: Actor) -> Table:
        require_no_battle(table)
        changed = self.changed(table)
        if changed == table:
            raise Refusal("The rules here are like that already. /house-rules show lists them.")
        require_gm(table, actor, self.wish())
        return changed

    def apply(self, ctx: ActionContext, plan: Table) -> RulesChanged:
        was = in_force(ctx.table)
        outgoing = {name: str(value) for name, value in ctx.table.settings if value != getattr(plan.settings, name)}
        ctx.change(rules=plan.rules, server_rules=plan.server_rules, settings=plan.settings)
        for player in ctx.session.players:
            give_starting_chips(ctx, player)  # chips may have been turned on
        return RulesChanged(was.but(settings=was.settings | outgoing), in_force(ctx.table))


def require_no_battle(table: Table) -> None:
    if table.battle:
        raise Refusal(f"{table.battle.name} keeps the rules that it began with. Change them when it is over.")


class SetRule(ChangeRules, tag="rules.set", command="house-rules set"):
    """Give one key a value."""

    key: str
    value: str

    def changed(self, table: Table) -> Table:
        change = one_change(self.key, self.value)
        return table.but(rules=layered(table.rules, change), settings=table.settings.but(**change.settings))

    def wish(self) -> str:
        change = one_change(self.key, self.value)
        [(key, value)] = (change.settings | change.changes).items()
        return f"set {key} to {values.shown(value)}"


class ReplaceRules(ChangeRules, tag="rules.replace"):
    """Play by other rules altogether: a file's, the server's, or stock."""

    checked_already = ("rules", "published")
    unsaid = ("rules", "published", "how")

    rules: HouseRules
    published: HouseRules  # the server's. Wherever `rules` differ from them is this table's own change
    how: Literal["import", "reset"]

    @property
    def command(self) -> str:
        return f"house-rules {self.how}"

    def changed(self, table: Table) -> Table:
        return under_rules(table, self.rules).but(server_rules=self.published)

    def wish(self) -> str:
        return f"play by other house rules ({_summary(self.rules)})"


def _summary(rules: HouseRules) -> str:
    """As in "a profile called Kodiak, defence sum and chips.starting 2"."""
    items = [
        *(f"a profile called {profile.piece.name}" for profile in rules.profiles),
        *(f"{name.replace('_', '-')} {value}" for name, value in rules.settings.items()),
        *(f"{key} {values.shown(value)}" for key, value in keys.differences(rules).items()),
    ]
    return listed(items, most=8) or "stock"
