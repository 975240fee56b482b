"""/ram: its command, its cards, and how a panel offers one."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.deeds import Strike
from cogs.heavy_gear.attacks.combat import attack_line, defence_line
from cogs.heavy_gear.attacks.hits import hit_card, sums
from cogs.heavy_gear.journeys import dangers
from cogs.heavy_gear.options import AnyFighter, OwnVehicle, Rating
from cogs.shared.dice import attempted
from cogs.shared.options import Interaction, Spend, sends, staked
from cogs.shared.wording import applying, if_any, sentence
from cogs.turns.choices import Caption, Offer, chance_to, offer
from rules.engine.view import TableView
from rules.heavy_gear.combat import ramming
from rules.heavy_gear.combat.collision import Collision, Direction, Rammed
from rules.heavy_gear.combat.ramming import Ram, RamCommand, RamPlan
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Mode

RAM = "Ram…"
_DIRECTIONS: dict[Direction, str] = {"head-on": "head-on", "side": "from the side", "behind": "from behind"}


class Ramming(commands.Cog):
    """The /ram command."""

    @app_commands.command()
    @staked
    @sends(RamCommand)
    async def ram(
        self,
        interaction: Interaction,
        target: AnyFighter,
        attacker: OwnVehicle | None = None,
        direction: Direction | None = None,
        mode: Mode | None = None,
        modifier: Rating = 0,
        chips: Spend = 0,
        points: Spend = 0,
        preview: bool = False,
    ) -> None:
        """Heavy Gear: drive into a piece, for an action. Both take damage

        Args:
            target: Who is rammed. On a map the vehicle drives to its hex
            attacker: Which vehicle, if not your usual one
            direction: Without a map: where it comes from. The default is head-on
            mode: On a map: the mode to drive there in
            modifier: Anything else that helps or hinders
            preview: See the odds first
        """


def _manner(crash: Collision) -> str:
    return f"{_DIRECTIONS[crash.direction]} at speed {crash.speed}"


def _named(victim: Fighter, hit: Card) -> Card:
    """Both parties are hurt, so the working says whose damage each is."""
    damage, *rest = hit.working
    return hit.but(working=[f"{victim.name}: {damage}", *rest])


@describe.register
def _rammed(rammed: Rammed, view: TableView) -> Card:
    crash, defence = rammed.collision, rammed.defence.total if rammed.defence else 0
    rammer, target = crash.rammer, crash.target
    if rammed.dealt and rammed.taken:
        (dealt, harm), (taken, own_harm) = rammed.dealt, rammed.taken
        card = _named(target, hit_card(f"{rammer.name} rams {target.name}", harm, dealt.damage, sums(dealt)))
        card = card.followed_by([_named(rammer, hit_card(rammer.name, own_harm, taken.damage, sums(taken)))])
        result = {"damage": dealt.damage, "effect": harm.effect, "damage_taken": taken.damage}
    else:
        card = Card(
            headline=f"{rammer.name}'s ram misses {target.name}", deeds=[Strike.on(target)], accent=Accent.FAILURE
        )
        result = {"damage": 0, "effect": "miss", "damage_taken": 0}
    rolls = [sentence(_manner(crash)), attack_line(rammer, rammed.attack), defence_line(target, rammed.defence)]
    facts = {"attack": rammed.attack.total, "defence": defence, "margin": rammed.attack.total - defence}
    return card.but(working=[*rolls, *card.working], facts={**facts, "speed": crash.speed, **result})


@describe.register
def _previewed(crash: Collision, view: TableView) -> Card:
    figures = f"Each point of margin deals {crash.dealt.multiplier}, and takes {crash.taken.multiplier}."
    return Card(
        headline=f"{crash.rammer.name} rams {crash.target.name}",
        working=[sentence(_manner(crash)), f"Attack: {attempted(crash.attack)}", figures],
    )


@offer.register
def _offered(ram: Ram, view: TableView) -> Offer:
    def caption(plan: RamPlan) -> Caption:
        crash, (dealt, taken) = plan.collision, ramming.expected(view, plan)
        danger = dangers(view, *plan.drive, crash.rammer, plan.drive[1].path.hexes) if plan.drive else ""
        about = danger or not view.reads(crash.target)
        odds = [
            chance_to("hit", dealt.hits, estimate=about),
            chance_to("knock out", dealt.knocks_out, estimate=about),
            chance_to("wreck itself", taken.knocks_out, estimate=about),
            *if_any(danger),
        ]
        parts = [crash.target.name, _manner(crash), *applying((ram.mode, f"{ram.mode} mode"))]
        at = view.position(crash.target)
        return Caption(" · ".join(parts), ", ".join(odds), dealt.share - taken.share, at.hex if at else None)

    target = view.pieces.get(ram.target)
    return Offer(RAM, caption, given=f"{view.pieces[ram.rammer].name} rams {target.name if target else 'its target'}")
