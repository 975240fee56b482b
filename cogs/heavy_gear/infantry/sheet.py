"""/add infantry, and how a squad and its losses read and appear."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.replies.card import Card
from bot.replies.markup import bold, small, struck
from cogs.heavy_gear.attacks.hits import Telling, telling
from cogs.heavy_gear.sheets import FighterSheet, marks, round_so_far, weapon_lines
from cogs.shared import groups
from cogs.shared.dice import attempted, faces
from cogs.shared.options import Copies, Interaction, Name, Profiles, Side
from cogs.shared.sheets import OTHER_VALUES, Appearance, Box, sheet_of
from cogs.shared.wording import applying, gauge, sentence
from cogs.table.forms import add
from rules.core.text import MAX_LIST, counted, listed, signed
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.infantry.losses import Losses
from rules.heavy_gear.infantry.squad import TROOPERS, Flak, Infantry
from rules.heavy_gear.infantry.stock import AddInfantryCommand
from rules.heavy_gear.models.crew_quality import Crew
from rules.heavy_gear.models.fighter import Weapon
from rules.heavy_gear.units import crew


class AddingInfantry(commands.GroupCog, group_name="add", group_description=groups.ADD):
    """/add infantry."""

    @app_commands.command()
    async def infantry(
        self,
        interaction: Interaction,
        name: Name | None = None,
        profile: Transform[str, Profiles(Infantry)] | None = None,
        side: Side | None = None,
        count: Copies = 1,
        hidden: bool = False,
        crew: Crew | None = None,
        armor: Flak | None = None,
        weapons: Range[str, 1, MAX_LIST] | None = None,
    ) -> None:
        """Heavy Gear: add a squad of ten troopers

        Args:
            name: Its name, or a stock one such as Infantry squad. Leave it out to fill in a form
            profile: A stock squad to start from
            side: If not your own
            count: How many, numbered
            hidden: Keep it secret until it acts or is detected
            crew: Its quality. The default is Qualified
            armor: The default is light flak
            weapons: Such as: 6 assault rifles, 2 machine guns, anti-Gear rifle, rocket
        """
        options = {"profile": profile, "side": side, "count": count, "hidden": hidden, "weapons": weapons}
        await add(interaction, AddInfantryCommand, name, values={"crew": crew, "armor": armor}, **options)


class InfantrySheet(FighterSheet[Infantry]):
    """A squad's card, form and token."""

    def condition(self, view: TableView) -> list[str]:
        squad = self.piece
        if squad.out_of_action:
            return [squad.out_of_action]
        carrier = crew.carrier(view, squad)
        where = [f"aboard {carrier.name}"] if carrier else self.manner() if squad.hexes_moved else []
        return [f"{len(squad.standing)} of {TROOPERS} troopers", *where, *marks(squad)]

    def manner(self) -> list[str]:
        return [
            f"{counted(self.piece.hexes_moved, 'hex', 'hexes')} on foot" if self.piece.hexes_moved else "stationary"
        ]

    def private_lines(self, view: TableView) -> list[str]:
        squad = self.piece
        rules, standing = rules_of(view), len(squad.standing)
        armor = "no armor" if squad.armor == "none" else squad.armor
        hurt = [
            f"trooper {trooper} has taken {squad.wound(trooper)}" for trooper in squad.standing if squad.wound(trooper)
        ]
        whole = squad.restored().strength_under(rules)
        return [
            f"{gauge(standing, TROOPERS)} {bold(f'Troopers {standing}')}/{TROOPERS}",
            small(" · ".join([f"Each falls at {squad.stamina(rules)} damage, with {armor}", *hurt])),
            *round_so_far(squad, view),
            "",
            *([line for weapon in squad.weapons for line in _weapon_lines(rules, squad, weapon)] or ["Unarmed"]),
            "",
            f"{bold('Skill')} {squad.crew}: {attempted(squad.attempt(rules, squad.defence_skill))}",
            f"{bold('Speed')} {rules.infantry.mp} MP",
            f"{bold('Systems')} comms {signed(squad.comms)}, Stealth {rules.infantry.stealth}",
            small(f"Size {rules.infantry.size} · threat value {whole}"),
            *applying((squad.profile, small("This stock profile is approximate. Correct it from your book."))),
        ]

    def form(self) -> list[Box]:
        return [
            Box("Troopers", ["crew", "armor", "threat", *(["fallen"] if self.piece.id else [])], OTHER_VALUES),
            Box("Weapons", ["weapons"], "One kind a line, as in: 2 machine guns"),
        ]

    def appearance(self) -> Appearance:
        return Appearance("squad", 1 - len(self.piece.standing) / TROOPERS)


sheet_of.register(Infantry, InfantrySheet)


def _weapon_lines(rules: HeavyGearRules, squad: Infantry, weapon: Weapon) -> list[str]:
    if not (bearers := squad.bearers(weapon)):
        return [f"{struck(weapon.name)} has nobody to carry it"]
    name, *values = weapon_lines(squad, squad.readied(rules, weapon))
    return [f"{len(bearers)} × {name}", *values]


@telling.register
def _losses(losses: Losses) -> Telling:
    squad, fell = losses.piece, len(losses.fell)
    verdict = {"none": "no damage", "wiped out": "wiped out"}.get(losses.effect)
    verdict = verdict or (f"{counted(fell, 'trooper')} down" if fell else "nobody falls")
    against = f"against {losses.stamina} a trooper" if losses.face else f"to each trooper, against {losses.stamina}"
    left = applying(
        (fell and not losses.downed, f"Troopers {len(squad.standing) + fell} → {bold(len(squad.standing))}")
    )
    fates = applying((fell, f"{listed(map(str, losses.fell), most=TROOPERS)} {'falls' if fell == 1 else 'fall'}"))
    fates += [f"{trooper} takes {points}" for trooper, points in losses.hurt]
    rolled = [sentence(f"troopers {faces([losses.face])}: {', '.join(fates)}")] if losses.face else []
    return Telling(verdict, against, [Card(left, working=rolled)])
