"""How fire at a hex is offered, and how area effect and scatter read."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.combat import attack_line, defence_line
from cogs.heavy_gear.attacks.hits import hit_card, share, sums
from cogs.heavy_gear.panel.captions import at_hexes
from cogs.shared.dice import faces
from cogs.shared.map_picture import last_shot
from cogs.shared.wording import sentence
from cogs.turns.choices import Caption, chance_to, offered
from rules.core.text import counted
from rules.dice.chances import silhouette
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.blast import Blasted, Scattered
from rules.heavy_gear.combat.shelling import AttackHex, HexAttacked, Shelling
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.tactics import chances


@describe.register
def _hex_attacked(shelled: HexAttacked, view: TableView) -> Card:
    total, weapon = shelled.attack.total, sentence(shelled.weapon)
    card = Card(
        headline=f"{shelled.attacker.name if shelled.attacker else 'Something unseen'} fires on {shelled.hex}",
        working=[f"{weapon} · Attack {bold(total)}"],
        accent=Accent.of(not shelled.attack.fumble),
        facts={"attack": total, "hex": str(shelled.hex)},
        drawing=last_shot(view, [shelled.hex]),
    )
    if shelled.attacker is None:
        return card
    measured = f"{weapon} · {counted(shelled.hexes, 'hex', 'hexes')} · obscurement {shelled.obscurement}"
    facts = {**card.facts, "range": shelled.hexes, "obscurement": shelled.obscurement}
    return card.but(working=[measured, attack_line(shelled.attacker, shelled.attack)], facts=facts)


@describe.register
def _scattered(scattered: Scattered, view: TableView) -> Card:
    where = f"in {bold(scattered.hex)}" if scattered.hex else "off the map"
    return Card([f"It comes down {where}."], working=[f"Scatter {faces([scattered.face])}"])


@describe.register
def _blasted(blasted: Blasted, view: TableView) -> Card:
    headline = f"The blast {'hits' if blasted.hit else 'catches'} {blasted.piece.name}"
    glancing = f"{share(rules_of(view).blast.near_miss_percent)} of the weapon's multiplier"
    how = sums(blasted.blow) if blasted.hit else glancing
    card = hit_card(headline, blasted.aftermath, blasted.blow.damage, how)
    return card.but(working=[defence_line(blasted.piece, blasted.defence), *card.working]) if blasted.defence else card


def _shelling(fire: AttackHex, plan: Shelling, view: TableView) -> Caption:
    dice, _ = prospects.pool(view, plan.attacker, plan.attack)
    lands = chances.of_call(view, plan.call, str(fire.hex)) * (1 - silhouette(dice)[None])
    weapon = plan.weapon.name + " indirect" * fire.indirect
    return at_hexes(view, plan.attacker, "fires at", weapon, chance_to("land there", lands), fire.hex)


offered(AttackHex, "Fire at a hex…", _shelling)
