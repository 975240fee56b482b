"""How area effect and scatter read."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.combat import attack_line, defence_line
from cogs.heavy_gear.attacks.hits import hit_card, share, sums
from cogs.shared.dice import faces
from cogs.shared.map_picture import last_shot
from cogs.shared.wording import sentence
from rules.core.text import counted
from rules.engine.view import TableView
from rules.heavy_gear.combat.blast import Blasted, Scattered
from rules.heavy_gear.combat.shelling import HexAttacked
from rules.heavy_gear.house_rules.section import rules_of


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
