"""/add character, vehicle, weapon and skill."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from cogs.heavy_gear.characters.sheet import skill_text
from cogs.heavy_gear.options import Amount, Level, OwnCharacter, OwnFighter, Rating
from cogs.heavy_gear.sheets import weapon_lines
from cogs.shared import groups
from cogs.shared.options import (
    Copies,
    Interaction,
    Name,
    Profiles,
    Side,
    Suggested,
    Text,
    Words,
    piece_given,
    play,
    sends,
)
from cogs.table.forms import add
from rules.core.text import MAX_LIST
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character, Coverage
from rules.heavy_gear.models.crew_quality import Crew
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.skill import ATTRIBUTES, KNOWN_SKILLS, Attribute
from rules.heavy_gear.models.stock import STOCK
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.units.adding import (
    AddCharactersCommand,
    AddSkillCommand,
    AddVehiclesCommand,
    AddWeaponCommand,
    Armed,
    Trained,
    armoury,
)
from rules.heavy_gear.units.skills import SPECIALIZATIONS


class _StockWeapons(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        piece = piece_given(view, given.piece, Fighter)
        return armoury(rules_of(view), piece) if piece else ()


SkillName = Transform[str, Words(KNOWN_SKILLS)]


class Adding(commands.GroupCog, group_name="add", group_description=groups.ADD):
    """Heavy Gear's part of /add."""

    @app_commands.command()
    async def character(
        self,
        interaction: Interaction,
        name: Name | None = None,
        profile: Transform[str, Profiles(Character)] | None = None,
        side: Side | None = None,
        count: Copies = 1,
        hidden: bool = False,
        skills: Range[str, 1, MAX_LIST] = "",
        weapons: Range[str, 1, MAX_LIST] | None = None,
        armor: Transform[str, Words(STOCK["armor"])] | None = None,
        coverage: Coverage | None = None,
        agi: Rating | None = None,
        app: Rating | None = None,
        bld: Rating | None = None,
        cre: Rating | None = None,
        fit: Rating | None = None,
        inf: Rating | None = None,
        kno: Rating | None = None,
        per: Rating | None = None,
        psy: Rating | None = None,
        wil: Rating | None = None,
    ) -> None:
        """Heavy Gear: add a character

        Args:
            name: Its name, or a stock one such as Soldier. Leave it out to fill in a form
            profile: A stock character to start from
            side: If not your own
            count: How many, numbered
            hidden: Keep it secret until it acts or is detected
            skills: Such as: Small Arms 2 (rifles), Dodge 1, Gunnery (heavy gear) 2
            weapons: Stock ones, such as: assault rifle, heavy pistol
            armor: Stock armor, such as: light flak vest, helmet. Or a number
            coverage: What the armor covers
            agi: Agility
            app: Appearance
            bld: Build
            cre: Creativity
            fit: Fitness
            inf: Influence
            kno: Knowledge
            per: Perception
            psy: Psyche
            wil: Willpower
        """
        attributes = zip(map(str.lower, ATTRIBUTES), (agi, app, bld, cre, fit, inf, kno, per, psy, wil), strict=True)
        await add(
            interaction,
            AddCharactersCommand,
            name,
            profile=profile,
            side=side,
            count=count,
            hidden=hidden,
            skills=skills,
            weapons=weapons,
            armor=armor,
            values={"coverage": coverage, **dict(attributes)},
        )

    @app_commands.command()
    @app_commands.rename(
        fire_control="fire-control",
        walk_combat="walk-combat",
        walk_top="walk-top",
        ground_combat="ground-combat",
        ground_top="ground-top",
        sensor_range="sensor-range",
        large_profile="large-sensor-profile",
        crew_size="crew-size",
    )
    async def vehicle(
        self,
        interaction: Interaction,
        name: Name | None = None,
        profile: Transform[str, Profiles(Vehicle)] | None = None,
        side: Side | None = None,
        count: Copies = 1,
        hidden: bool = False,
        crew: Crew | None = None,
        weapons: Text | None = None,
        armor: Range[int, 1, 9999] | None = None,
        maneuver: Rating | None = None,
        fire_control: Rating | None = None,
        walk_combat: Amount | None = None,
        walk_top: Amount | None = None,
        ground_combat: Amount | None = None,
        ground_top: Amount | None = None,
        sensors: Rating | None = None,
        sensor_range: Amount | None = None,
        comms: Rating | None = None,
        ecm: Level | None = None,
        eccm: Level | None = None,
        designator: Level | None = None,
        stealth: Level | None = None,
        large_profile: Level | None = None,
        crew_size: Range[int, 1, 999] | None = None,
    ) -> None:
        """Heavy Gear: add a Gear or another vehicle

        Args:
            name: Its name, or a stock one such as Hunter. Leave it out to fill in a form
            profile: A stock Gear to start from
            side: If not your own
            count: How many, numbered
            hidden: Keep it secret until it acts or is detected
            crew: The default is Qualified
            weapons: Stock ones, such as: LAC, LRP/24, grenade
            armor: Base armor
            maneuver: Maneuver
            fire_control: Fire Control
            walk_combat: Combat speed, walking
            walk_top: Top speed, walking
            ground_combat: Combat speed, rolling
            ground_top: Top speed, rolling
            sensors: Sensors rating
            sensor_range: In km
            comms: Comms rating
            ecm: ECM rating
            eccm: ECCM rating
            designator: Target designator rating
            stealth: Stealth rating
            large_profile: The flaw's rating
            crew_size: How many crew
        """
        values = {
            "crew": crew,
            "crew size": crew_size,
            "armor": armor,
            "maneuver": maneuver,
            "fire control": fire_control,
            "walk combat": walk_combat,
            "walk top": walk_top,
            "ground combat": ground_combat,
            "ground top": ground_top,
            "sensors": sensors,
            "sensor range": sensor_range,
            "comms": comms,
            "ecm": ecm,
            "eccm": eccm,
            "designator": designator,
            "stealth": stealth,
            "large sensor profile": large_profile,
        }
        await add(
            interaction,
            AddVehiclesCommand,
            name,
            profile=profile,
            side=side,
            count=count,
            hidden=hidden,
            weapons=weapons,
            values=values,
        )

    @app_commands.command()
    @app_commands.rename(anti_infantry="anti-infantry")
    async def weapon(
        self,
        interaction: Interaction,
        piece: OwnFighter,
        name: Transform[str, _StockWeapons],
        dm: Amount | None = None,
        range: Amount | None = None,
        accuracy: Rating | None = None,
        rof: Level | None = None,
        ammo: Amount | None = None,
        skill: SkillName | None = None,
        ballistic: bool | None = None,
        rockets: bool | None = None,
        indirect: bool | None = None,
        guided: bool | None = None,
        anti_infantry: bool | None = None,
    ) -> None:
        """Heavy Gear: give a piece a stock weapon, or one of your own

        Args:
            piece: Who gets it
            name: A stock weapon, or a name for yours
            dm: Damage multiplier. In melee it adds to the character's own
            range: Base range, in metres or hexes. Leave it out for melee
            accuracy: Accuracy
            rof: Rate of fire
            ammo: Shots when full. Leave it out for unlimited
            skill: The skill that a character uses with it
            ballistic: Its hits can knock down
            rockets: It fires rockets
            indirect: It can fire indirectly
            guided: It homes on a tag
            anti_infantry: No penalty against characters
        """
        values = {
            "dm": dm,
            "range": range,
            "accuracy": accuracy,
            "rof": rof,
            "capacity": ammo,
            "skill": skill,
            "ballistic": ballistic,
            "rockets": rockets,
            "indirect": indirect,
            "guided": guided,
            "anti_infantry": anti_infantry,
        }
        await play(interaction, AddWeaponCommand(piece=piece, name=name, values=values))

    @app_commands.command()
    @sends(AddSkillCommand)
    async def skill(
        self,
        interaction: Interaction,
        piece: OwnCharacter,
        name: SkillName,
        level: Level | None = None,
        attribute: Attribute | None = None,
        specialization: Transform[str, Words(SPECIALIZATIONS)] | None = None,
    ) -> None:
        """Heavy Gear: give a character a skill, or a specialization in one

        Args:
            piece: Who learns it
            name: The skill
            level: The default is 1, or the level it has
            attribute: Needed only for a skill that I don't know
            specialization: It adds a bonus when it applies
        """


@describe.register
def _armed(armed: Armed, view: TableView) -> Card:
    return Card(weapon_lines(armed.piece, armed.weapon), headline=f"{armed.piece.name} is armed: {armed.weapon.name}")


@describe.register
def _trained(trained: Trained, view: TableView) -> Card:
    headline = f"{trained.character.name} has {skill_text(trained.skill)}"
    return Card(headline=headline, working=[f"It is rolled with {trained.skill.attribute}."])
