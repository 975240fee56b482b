"""A panel's other orders: the opening, command points, chips, sensors, jamming and zones."""

from bot.replies.card import Card
from bot.replies.markup import italic, plain
from cogs.shared.wording import applying
from cogs.turns.choices import MAIN_BUTTON, MORE, offered, prompt
from rules.actions.chips import SpendChips
from rules.core.piece import Piece, PieceId
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.command import points
from rules.heavy_gear.command.spending import GeneratePoints, GivePoints, SpendPoints
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import EnterZone, LeaveCover, zone_name
from rules.heavy_gear.sensors.detect import Detect
from rules.heavy_gear.sensors.smoke import LaySmoke
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.turn.bidding import BidInitiative
from rules.heavy_gear.turn.interrupts import ExtraAction
from rules.heavy_gear.turn.opening import Opening

POINTS, ELECTRONICS, SMOKE, ZONES = "Command points…", "Sensors and ECM…", "Smoke…", "Zones of fire…"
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


def _spending(order: SpendPoints, view: TableView) -> str:
    use = _USES[order.use].format(bonus=rules_of(view).command.defence_bonus)
    price = counted(points.prices(view)[order.use], "point")
    return f"{use}{f' to face {order.facing}' if order.facing else ''} · {_name(view, order.piece)} · {price}"


def _zone(view: TableView, zone_id: str) -> str:
    return plain(zone_name(view, next(zone for zone in zones.live(view) if zone.id == zone_id)))


def _looking(order: Detect, view: TableView) -> str:
    return f"{'Sweep for' if order.sweep else 'Look for'} {_name(view, order.target)}" + (
        " · an action" if order.sweep else ""
    )


def _reloading(order: Reload, view: TableView) -> str:
    unit = view.get(order.piece, Fighter)
    return f"Reload the {unit.weapons[order.weapon].name}" if unit else "Reload"


offered(BidInitiative, MAIN_BUTTON, lambda bid, view: "Roll" if bid.roll else "Take level")
offered(SpendPoints, POINTS, _spending)
offered(GeneratePoints, POINTS, "Generate Leadership points · the leader's action")
offered(GivePoints, POINTS, lambda order, view: f"Give a point to {_name(view, order.piece)}")
offered(
    SpendChips, MORE, lambda order, view: f"Spend a chip {'on a die' if order.use == 'dice' else 'as a command point'}"
)
offered(Reload, MORE, _reloading)
offered(Sweep, ELECTRONICS, "Sweep with active sensors · an action")
offered(Detect, ELECTRONICS, _looking)
offered(Tag, ELECTRONICS, lambda order, view: f"Tag {_name(view, order.target)} for guided fire · an action")
offered(Jam, ELECTRONICS, lambda jam, view: f"{_name(view, jam.unit)} {_JAMMING[jam.move].format(jam.jammer.upper())}")
offered(
    SwitchSensors,
    ELECTRONICS,
    lambda it, view: f"{_name(view, it.unit)} switches active sensors {'on' if it.on else 'off'}",
)
offered(LaySmoke, SMOKE, lambda order, view: f"Lay smoke in {order.hex}")
offered(EnterZone, ZONES, lambda order, view: f"Enter or cross {_zone(view, order.zone)}")
offered(LeaveCover, ZONES, lambda order, view: f"Leave cover in {_zone(view, order.zone)}")


@prompt.register
def _opening(opening: Opening, view: TableView, unit: Piece | None) -> Card:
    leader = _name(view, opening.leader)
    own = [z for z in zones.paused(view) if z.firer in view.pieces and view.pieces[z.firer].side == opening.side]
    numbers = listed((f"zone {zone.number}" for zone in own), most=4)
    return Card(
        headline="Open the round",
        lines=[
            f"{italic('Roll')} Leadership for {leader}'s action, or {italic('Take level')} for free.",
            f"Want sensors, ECM or saturation fire this round? Order them first, under {italic('More…')}",
            *applying((own, f"Your fire on {numbers} stops unless you hold it.")),
        ],
    )


@prompt.register
def _extra_action(extra: ExtraAction, view: TableView, unit: Piece | None) -> Card:
    return Card(["It can use its bought action now, without moving."], headline="An extra action")
