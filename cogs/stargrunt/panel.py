"""A Stargrunt unit's panel, and what the captions of several orders share."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.replies.card import FormField
from cogs.shared.wording import applying
from cogs.stargrunt.sheets import situation
from cogs.stargrunt.working import measured
from cogs.turns.choices import TO_HEX, Caption, HexForm, UnitPanel, chance_to, facing_field, offered, unit_panel
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.action import Action
from rules.engine.view import TableView
from rules.stargrunt.close_assault.plan import CloseAssaultPlan
from rules.stargrunt.combat.assault import AssaultPlan
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.odds import AttackOdds
from rules.stargrunt.combat.overrun import OverrunPlan
from rules.stargrunt.combat.targets import shots
from rules.stargrunt.ground.sight import hex_of, known_enemies
from rules.stargrunt.mines.fields import may_meet_hidden_mines
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.movement.advance import Approach
from rules.stargrunt.movement.move import MoveUnitCommand
from rules.stargrunt.movement.passengers import DisembarkCommand
from rules.stargrunt.tactics import chances
from rules.stargrunt.tactics.charges import worth_of_charge

COMMAND = "Command…"


def distance_words(inches: float, hexes: int | None) -> str:
    """With the hexes, on a map, as its key is in metres."""
    return f"{counted(hexes, 'hex', 'hexes')}, {measured(inches)}" if hexes else measured(inches)


@unit_panel.register
def _unit(unit: Unit, view: TableView) -> UnitPanel:
    state = ", ".join(phrase for phrase in situation(unit) if not phrase.endswith(" used"))
    status = [state, counted(unit.actions_left, "action"), *applying((unit.turn.pursuit, "may follow through"))]
    if unit.riding:
        return UnitPanel(status, HexForm(DisembarkCommand(squad=unit.ref), [TO_HEX._replace(hint="Near its vehicle")]))
    combat = FormField("As a combat move", "combat", options={"no": "No", "yes": "Yes: roll for the distance"})
    form = HexForm(MoveUnitCommand(squad=unit.ref), [TO_HEX, *facing_field(unit), combat])
    hiding = "It is hidden. A move shows it, and a shot may." if unit.stealthy else "It is hidden, until it acts."
    return UnitPanel(status, form, [*applying((unit.hidden, hiding)), *_why_no_shot(view, unit)])


def _why_no_shot(view: TableView, unit: Unit) -> list[str]:
    """For an armed unit on the map with an action and nobody to fire at: what stops its fire at the nearest."""
    if not ((start := hex_of(view, unit)) and unit.actions_left and "fire" in unit.deeds and unit.armament):
        return []
    foes = [foe for foe, _ in sorted(known_enemies(view, unit), key=lambda known: start.distance(known[1]))]
    if not foes:
        return ["No shot from here: no enemy is in sight."]
    causes = []
    for order in (FireAt(shooter=unit.id, target=foes[0].id), *shots(view, unit, foes)):
        try:
            order.plan(view, view.actor)
        except Refusal as refusal:
            causes.append(refusal.cause)
        else:
            return []
    return [f"No shot from here. {causes[0]}."]


def chances_of_harm(odds: AttackOdds, target: Unit, estimate: bool = False) -> str:
    deeds = ("hit", "knock out") if target.driven else ("suppress", "cause casualties")
    shares = odds.success, odds.damage if target.driven else chances.of_a_casualty(odds)
    return ", ".join(chance_to(deed, chance, estimate=estimate) for deed, chance in zip(deeds, shares, strict=True))


def charge_caption(
    words: str, plan: OverrunPlan | AssaultPlan | CloseAssaultPlan, approach: Approach, odds: Sequence[str]
) -> Caption:
    """Each of the `odds` is of the whole, with the tests on the way."""
    route = approach.route
    way = distance_words(route.cost, len(route.hexes) - 1) if route else distance_words(approach.distance or 0, None)
    return Caption(f"{words} · {way}", ", ".join(odds), worth_of_charge(plan))


def run_in_caption(verb: str, plan: OverrunPlan | AssaultPlan, unit: Unit, foe: Unit, view: TableView) -> Caption:
    """For a charge of a vehicle at a squad, or of a squad at a vehicle."""
    unsure = may_meet_hidden_mines(view, unit)
    odds = [chance_to("get there", plan.reaches, estimate=unsure), chances_of_harm(plan.odds, foe, unsure)]
    return charge_caption(f"{verb} {foe.name}", plan, plan.approach, odds)


def offered_as_test(
    kind: type[Action[Any]], topic: str, words: Callable[[Any, TableView], str] | str, deed: str
) -> None:
    """Register an order whose dice are all tests that it must pass."""

    def caption(order: Action[Any], plan: object, view: TableView) -> Caption:
        odds = chance_to(deed, chances.of_working(view, order, plan))
        return Caption(words if isinstance(words, str) else words(order, view), odds)

    offered(kind, topic, caption)
