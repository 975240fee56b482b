"""A panel's other orders: the opening, command points, chips, sensors and jamming."""

from typing import Any

from bot.replies.card import Card
from bot.replies.markup import italic
from cogs.heavy_gear.panel.attacks import likely
from cogs.shared.wording import applying
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, Offer, chance_to, offer, offered, prompt, tip
from rules.actions.chips import SpendChips
from rules.core.piece import Piece, PieceId
from rules.core.text import counted, listed
from rules.engine.action import Action
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import points_of_interest
from rules.engine.rehearsal import rehearsed
from rules.engine.view import TableView
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.command import leaders
from rules.heavy_gear.command.spending import GeneratePoints, GivePoints, SpendingPlan, SpendPoints
from rules.heavy_gear.electronics.ecm import Jam, Jamming
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.ground import line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines, visibility
from rules.heavy_gear.sensors.detect import Detect, DetectPlan
from rules.heavy_gear.sensors.smoke import LaySmoke
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.tactics import chances
from rules.heavy_gear.turn.bidding import Bid, BidInitiative
from rules.heavy_gear.turn.interrupts import ExtraAction
from rules.heavy_gear.turn.opening import Opening
from rules.map.layout import Position

POINTS, ELECTRONICS, SMOKE = "Command points…", "Sensors and ECM…", "Smoke…"
_USES = {
    "action": "Buy an extra action",
    "early": "Act out of sequence",
    "defence": "Buy +{bonus} on the next defence",
    "dice": "Buy a die for the next roll",
    "pivot": "Pivot",
}
_JAMMING = {
    "on": "switches {} on",
    "off": "switches {} off",
    "boost": "boosts {}, for an action",
    "maintain": "keeps {} boosted, for an action",
}


def _name(view: TableView, piece: PieceId) -> str:
    return view.pieces[piece].name if piece in view.pieces else "a lost piece"


@offer.register
def _bid(bid: BidInitiative, view: TableView) -> Offer:
    def caption(plan: object) -> Caption:
        chief, made = leaders.commander(view, bid.side), rehearsed(view, bid, plan)[-1] if bid.roll else None
        if not (chief and isinstance(made, Bid) and made.check):
            return Caption("Take level", merit=1)
        beats = chances.of_check(made.check, lambda check: check.total > chief.leadership)
        return Caption("Roll", chance_to(f"beat {chief.leadership}", beats))

    return Offer(BUTTON if bid.roll else MAIN_BUTTON, caption, given="roll initiative" if bid.roll else "take level")


@offer.register
def _spending(order: SpendPoints, view: TableView) -> Offer:
    use = _USES[order.use].format(bonus=rules_of(view).command.defence_bonus)
    words = f"{use}{f' to face {order.facing}' if order.facing else ''} · {_name(view, order.piece)}"

    def caption(plan: SpendingPlan) -> Caption:
        odds = _through_jamming(order, plan, view) if plan.caller else ""
        return Caption(f"{words} · {counted(plan.price, 'command point')}", odds)

    return Offer(POINTS, caption, given=words)


def _giving(order: GivePoints, plan: object, view: TableView) -> Caption:
    return Caption(f"Give a command point to {_name(view, order.piece)}", _through_jamming(order, plan, view))


def _through_jamming(order: Action[Any], plan: object, view: TableView) -> str:
    return chance_to("get through the jamming", chances.of_passing(view, order, plan))


def _sweeping(order: Sweep, plan: tuple[Vehicle, object], view: TableView) -> Caption:
    """What it looks for is unknown, so the odds are for a unit like itself, where an enemy is likeliest."""
    unit, start = plan[0], require_position(view, plan[0])
    likeliest = sorted(points_of_interest(view, unit), key=start.hex.distance)
    ways = (lines.line(view, start, Position(hex=place), unit) for place in likeliest)
    reach = visibility.watcher(view, unit).reach
    line = next((it for it in ways if not it.blocker and ranges.hexes(rules_of(view), it.metres) <= reach), None)
    finds = chances.of_sweep(view, unit, unit, line.obscurement if line else 0)
    odds = chance_to(f"find a unit like it in {line.end.hex if line else 'the open'}", finds, estimate=True)
    return Caption("Sweep with active sensors · an action", odds)


def _looking(order: Detect, plan: DetectPlan, view: TableView) -> Caption:
    unit, target = plan.unit, plan.target
    if not (order.sweep and isinstance(unit, Vehicle)):
        return Caption(f"Look for {target.name}")
    finds = chances.of_sweep(view, unit, target, order.obscured(line_to(view, unit, target)))
    return Caption(f"Sweep for {target.name} · an action", chance_to("find it that way", finds, estimate=True))


def _tagging(order: Tag, plan: object, view: TableView) -> Caption:
    odds = chance_to("tag it", chances.of_passing(view, order, plan), estimate=True)
    return Caption(f"Tag {_name(view, order.target)} for guided fire · an action", odds)


def _jamming(jam: Jam, plan: object, view: TableView) -> Caption:
    words = f"{_name(view, jam.unit)} {_JAMMING[jam.move].format(jam.jammer.upper())}"
    boosted = rehearsed(view, jam, plan)[-1] if jam.move == "boost" else None
    if not (isinstance(boosted, Jamming) and boosted.check):
        return Caption(words)
    totals = sorted(chances.results(boosted.check, lambda check: check.total).items())
    return Caption(words, likely("roll", {str(total): chance for total, chance in totals}))


def _switching(order: SwitchSensors, plan: object, view: TableView) -> str:
    return f"{_name(view, order.unit)} switches active sensors {'on' if order.on else 'off'}"


def _chip(order: SpendChips, plan: object, view: TableView) -> str:
    return f"Spend a chip {'on a die' if order.use == 'dice' else 'as a command point'}"


def _reloading(order: Reload, plan: object, view: TableView) -> str:
    unit = view.get(order.piece, Fighter)
    return f"Reload the {unit.weapons[order.weapon].name}" if unit else "Reload"


offered(GeneratePoints, POINTS, "Generate command points to hand out · the leader's action")
offered(GivePoints, POINTS, _giving)
offered(SpendChips, MORE, _chip)
offered(Reload, MORE, _reloading)
offered(Sweep, ELECTRONICS, _sweeping)
offered(Detect, ELECTRONICS, _looking)
offered(Tag, ELECTRONICS, _tagging)
offered(Jam, ELECTRONICS, _jamming)
offered(SwitchSensors, ELECTRONICS, _switching)
offered(LaySmoke, SMOKE, lambda order, plan, view: Caption(f"Lay smoke in {order.hex}", hex=order.hex))


@prompt.register
def _opening(opening: Opening, view: TableView, unit: Piece | None) -> Card:
    leader, chief = _name(view, opening.leader), leaders.commander(view, opening.side)
    own = [z for z in zones.paused(view) if z.firer in view.pieces and view.pieces[z.firer].side == opening.side]
    numbers = listed((f"zone {zone.number}" for zone in own), most=4)
    sealed = f"Sensors, ECM and saturation fire are ordered first, under {italic('More…')}"
    return Card(
        headline="Initiative",
        lines=[
            f"The higher score picks who moves first. {italic('Take level')} scores your Leadership, "
            f"{chief.leadership if chief else 0}, for free. {italic('Roll')} uses up {leader}'s action.",
            *applying((own, f"Your fire on {numbers} stops unless you hold it.")),
            *(tip(view, "opening" if view.round == 1 else "opening again") or [sealed]),
        ],
    )


@prompt.register
def _extra_action(extra: ExtraAction, view: TableView, unit: Piece | None) -> Card:
    return Card(["It can use its bought action now, without moving."], headline="An extra action")
