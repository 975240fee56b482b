"""/attack: its command, its cards, and how a panel offers one."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, Control, describe
from bot.replies.deeds import Strike
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.hits import hit_card, sums
from cogs.heavy_gear.options import AnyFighter, Distance, Obscurement, OwnFighter, PlacedFighter, Rating, WeaponName
from cogs.heavy_gear.panel.captions import FIRE_FIRST
from cogs.heavy_gear.sheets import ammo_left
from cogs.shared.dice import attempted, check_line
from cogs.shared.map_picture import last_shot
from cogs.shared.options import Interaction, Spend, sends, staked
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import ATTACK, Caption, Offer, chance_to, offer
from rules.core.text import counted, listed
from rules.dice.silhouette import Check
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack, is_estimate
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.firing import Attacked, ShotFromTheFog
from rules.heavy_gear.combat.indirect import CallJammed
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc, Fighter, Location, SpeedBand
from rules.heavy_gear.movement.ranges import spoken
from rules.heavy_gear.sensors import lines, watching
from rules.heavy_gear.tactics import chances
from rules.heavy_gear.turn.acting import CutDown


class Attacking(commands.Cog):
    """The /attack command."""

    @app_commands.command()
    @staked
    @sends(AttackCommand)
    async def attack(
        self,
        interaction: Interaction,
        target: AnyFighter,
        attacker: OwnFighter | None = None,
        weapon: WeaponName | None = None,
        range: Distance | None = None,
        burst: bool = False,
        location: Location | None = None,
        arc: Arc | None = None,
        obscurement: Obscurement | None = None,
        modifier: Rating = 0,
        chips: Spend = 0,
        points: Spend = 0,
        spotter: PlacedFighter | None = None,
        indirect: bool = False,
        rof: Range[int, 1, 10] | None = None,
        preview: bool = False,
        also: str = "",
        speed: SpeedBand | None = None,
    ) -> None:
        """Heavy Gear: make an attack, with its defence, damage and ammunition

        Args:
            target: Who is attacked. A stock name adds one. An area weapon or a grenade can take a hex
            attacker: Who attacks, if not your usual piece
            weapon: The default is the first that fits. A Gear can also punch or kick
            range: Metres for a character, hexes for a vehicle, or a band such as medium
            burst: Fire at the weapon's full rate
            location: A called shot on a character
            arc: Which side of a vehicle is attacked, if not the front or as the map has it
            obscurement: The total along the line of fire, if not just the target's own
            modifier: Anything else that helps or hinders
            spotter: Fire indirectly, at what this friend has detected
            indirect: Fire indirectly, by a tag or your side's best spotter
            rof: Fire a shorter burst, of this much ROF
            preview: See the odds first
            also: More targets for a burst, or others in a grenade's blast, with commas between
            speed: On a map: the speed that it will reach, if it moves on after firing
        """


def how_fired(shot: Shot) -> str:
    """As in "LAC, burst, called by Cheetah 1"."""
    manner = [sentence(shot.weapon.name), *applying((shot.burst.rof, "burst"))]
    if shot.call:
        manner.append(f"called by {shot.call.spotter.name}" if shot.call.spotter else "guided by the tag")
    return ", ".join(manner)


def line_of_fire(view: TableView, shot: Shot) -> list[str]:
    if shot.measured is None:
        return []
    distance = (
        counted(shot.measured.hexes, "hex", "hexes")
        if shot.attacker.driven
        else spoken(rules_of(view), shot.measure or 0, shot.attacker)
    )
    arc = applying((shot.target.driven, f"from the {shot.arc}"))
    return [" · ".join([distance, *arc, f"obscurement {shot.measured.obscurement}"])]


def logged_arc(arc: Arc) -> str:
    return "flank" if arc == "rear flank" else arc


def attack_line(attacker: Fighter, attack: Check) -> str:
    return check_line(f"{attacker.name}: Attack", attack)


def defence_line(defender: Fighter, defence: Check | None) -> str:
    name = f"{defender.name}: Defence"
    return check_line(name, defence) if defence else f"{name} {bold(0)} · out of action"


def _miss(attacked: Attacked) -> str:
    missed = f"{attacked.shot.attacker.name} misses {attacked.shot.target.name}"
    if attacked.shot.call and attacked.margin:
        return f"{missed}: it scatters {counted(-attacked.margin, 'hex', 'hexes')}"
    if attacked.attack.fumble:
        return f"{missed}: a fumble"
    return missed if attacked.margin else f"{missed}: the defence wins a tie"


@describe.register
def _attacked(attacked: Attacked, view: TableView) -> Card:
    shot, blow, aftermath = attacked.shot, attacked.blow, attacked.aftermath
    facts = {
        "attack": attacked.attack.total,
        "defence": attacked.defence.total if attacked.defence else 0,
        "margin": attacked.margin,
        "damage": blow.damage if blow else 0,
        "effect": aftermath.effect if aftermath else "miss",
        "ammo": attacked.ammo,
    }
    if measured := shot.measured:
        facts |= {"range": measured.hexes, "arc": logged_arc(shot.arc), "obscurement": measured.obscurement}
    if blow and aftermath:
        card = hit_card(f"{shot.attacker.name} hits {shot.target.name}", aftermath, blow.damage, sums(blow))
    else:
        card = Card(headline=_miss(attacked), deeds=[Strike.on(shot.target)], accent=Accent.FAILURE)
    weapon = " · ".join(filter(None, [how_fired(shot), ammo_left(shot.weapon, attacked.ammo)]))
    rolls = [weapon, *line_of_fire(view, shot), attack_line(shot.attacker, attacked.attack)]
    rolls.append(defence_line(shot.target, attacked.defence))
    buttons: list[Control] = []
    if attacked.ammo == 0:
        slot = [weapon.name for weapon in shot.attacker.weapons].index(shot.weapon.name)
        buttons.append(CardButton("Reload", Reload(piece=shot.attacker.id, weapon=slot), primary=True, free_turns=True))
    picture = last_shot(view) if shot.measured else None
    return card.but(working=[*rolls, *card.working], controls=[*card.controls, *buttons], facts=facts, drawing=picture)


@describe.register
def _from_the_fog(shot: ShotFromTheFog, view: TableView) -> Card:
    if shot.aftermath:
        card = hit_card(f"Something unseen hits {shot.target.name}", shot.aftermath, shot.damage)
    else:
        card = Card(
            headline=f"Something unseen misses {shot.target.name}",
            deeds=[Strike.on(shot.target)],
            accent=Accent.FAILURE,
        )
    defence, effect = shot.defence.total if shot.defence else 0, shot.aftermath.effect if shot.aftermath else "miss"
    return card.but(
        working=[
            f"{sentence(shot.weapon)} · Attack {bold(shot.total)}",
            defence_line(shot.target, shot.defence),
            *card.working,
        ],
        abridged=True,  # its own side can read the rest
        facts={"attack": shot.total, "defence": defence, "damage": shot.damage, "effect": effect},
        drawing=last_shot(view),
    )


@describe.register
def _previewed(shot: Shot, view: TableView) -> Card:
    lines = [how_fired(shot), *line_of_fire(view, shot), f"Attack: {attempted(shot.attack)}"]
    if shot.call and shot.call.sighting:
        lines.append(f"The spotter holds the margin to {shot.call.sighting.value}, and its call must get through.")
    return Card(headline=f"{shot.attacker.name} attacks {shot.target.name}", working=lines)


@describe.register
def _cut_down(cut: CutDown, view: TableView) -> Card:
    return Card(headline=f"{cut.piece.name} is cut down by saturation fire before acting", accent=Accent.LOSS)


@describe.register
def _call_jammed(jammed: CallJammed, view: TableView) -> Card:
    headline = f"No shot: {jammed.firer.name} never hears the call"
    return Card(headline=headline, accent=Accent.FAILURE).followed_by([describe(jammed.sent, view)])


@offer.register
def _attack(attack: Attack, view: TableView) -> Offer:
    topic = "Called shot…" if attack.location else "Walk a burst…" if attack.also else ATTACK
    if attack.indirect and _has_a_clear_line(attack, view):
        topic = "Indirect fire…"
    return Offer(FIRE_FIRST if attack.speed else topic, lambda shot: _shot(attack, shot, view))


def _has_a_clear_line(attack: Attack, view: TableView) -> bool:
    """If so, a spotter can add nothing to the direct shot."""
    firer, target = view.get(attack.attacker, Fighter), view.get(attack.target, Fighter)
    if not (firer and target and (line := lines.between(view, firer, target))):
        return False
    return not (line.blocker or line.between) and watching.sighting(view, firer, target) is not None


def _shot(attack: Attack, shot: Shot, view: TableView) -> Caption:
    targets = listed(each.target.name for each in (shot, *shot.walked))
    manner = [shot.weapon.name, *applying((shot.burst.rof, "burst"), (attack.indirect, "indirect"))]
    parts = [
        f"{targets}'s {attack.location}" if attack.location else targets,
        " ".join(manner),
        counted(shot.measured.hexes, "hex", "hexes") if shot.measured else shot.reach.name,
        *applying((attack.speed, f"at {attack.speed}")),
    ]
    called_in, about = chances.of_call(view, shot.call, shot.target.id), is_estimate(view, shot)
    expected = prospects.of_shot(view, shot)
    odds = [
        chance_to("hit", called_in * expected.hits, estimate=about),
        chance_to("knock out", called_in * expected.knocks_out, estimate=about),
        *applying((called_in < 1, "allowing for jamming")),
    ]
    if (spotter := shot.call and shot.call.spotter) and shot.target.id not in spotter.turn.observed:
        odds.append(f"uses {spotter.name}'s action")
    return Caption(" · ".join(parts), ", ".join(odds), called_in * expected.share)
