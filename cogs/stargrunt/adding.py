"""/add squad and /add afv."""

from collections.abc import Iterable
from typing import get_args

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from cogs.shared import groups
from cogs.shared.options import Copies, Interaction, Name, Profiles, Side, Suggested
from cogs.stargrunt.options import extended
from cogs.table.forms import add
from rules.engine.view import TableView
from rules.stargrunt.adding import AddAfvCommand, AddSquadCommand
from rules.stargrunt.models.afv import Afv, FireControl, Mobility
from rules.stargrunt.models.squad import AntiTank, CarriedTool, Squad
from rules.stargrunt.models.unit import MAX_FIGURES, BodyArmor, Motivation, Quality
from rules.stargrunt.models.weapons import Mounted, SmallArms, Support

Lv = Range[int, 1, 3]
Figures = Range[int, 1, MAX_FIGURES]
Class = Range[int, 1, 5]


class SupportWeapons(Suggested):
    """Suggests one more support weapon for the list."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return extended(given.support, [*get_args(Support), "none"])


class AddingUnits(commands.GroupCog, group_name="add", group_description=groups.ADD):
    """Stargrunt's part of /add."""

    @app_commands.command()
    @app_commands.rename(anti_tank="anti-tank")
    async def squad(
        self,
        interaction: Interaction,
        name: Name | None = None,
        profile: Transform[str, Profiles(Squad)] | None = None,
        side: Side | None = None,
        count: Copies = 1,
        hidden: bool = False,
        quality: Quality | None = None,
        lv: Lv | None = None,
        motivation: Motivation | None = None,
        figures: Figures | None = None,
        weapon: SmallArms | None = None,
        support: Transform[str, SupportWeapons] | None = None,
        armor: BodyArmor | None = None,
        anti_tank: AntiTank | None = None,
        tool: CarriedTool | None = None,
        medic: bool | None = None,
    ) -> None:
        """Stargrunt: add an infantry squad. What you leave out is as for a Regular squad

        Args:
            name: What to call it. Leave it out to fill in a form
            profile: A stock squad to start from
            side: Its side. Normally yours
            count: How many, numbered
            hidden: Keep it secret until it acts
            quality: Its training
            lv: Its leadership value: 1 is best
            motivation: Its mission motivation
            figures: How many, leader and gunners included
            weapon: Its small arms
            support: Up to three support weapons with commas between, or none
            armor: What its figures wear
            anti_tank: Its weapon for assaulting vehicles
            tool: What it breaches walls with
            medic: Whether one of its figures is a medic
        """
        values = {
            "quality": quality,
            "lv": lv,
            "motivation": motivation,
            "figures": figures,
            "small arms": weapon,
            "body armor": armor,
            "anti tank": anti_tank,
            "breaching tool": tool,
            "medic": medic,
        }
        await add(
            interaction,
            AddSquadCommand,
            name,
            profile=profile,
            side=side,
            count=count,
            hidden=hidden,
            support=support,
            values=values,
        )

    @app_commands.command()
    @app_commands.rename(
        fire_control="fire-control",
        weapon_class="weapon-class",
        second_weapon="second-weapon",
        second_class="second-class",
    )
    async def afv(
        self,
        interaction: Interaction,
        name: Name | None = None,
        profile: Transform[str, Profiles(Afv)] | None = None,
        side: Side | None = None,
        count: Copies = 1,
        hidden: bool = False,
        quality: Quality | None = None,
        lv: Lv | None = None,
        motivation: Motivation | None = None,
        crew: Figures | None = None,
        size: Class | None = None,
        armor: Range[int, 0, 5] | None = None,
        mobility: Mobility | None = None,
        fire_control: FireControl | None = None,
        weapon: Mounted | None = None,
        weapon_class: Class | None = None,
        second_weapon: Mounted | None = None,
        second_class: Class | None = None,
    ) -> None:
        """Stargrunt: add a fighting vehicle. What you leave out is as for a Regular APC

        Args:
            name: What to call it. Leave it out to fill in a form
            profile: A stock vehicle to start from
            side: Its side. Normally yours
            count: How many, numbered
            hidden: Keep it secret until it acts
            quality: Its crew's training
            lv: Its leadership value: 1 is best
            motivation: Its mission motivation
            crew: How many figures crew it
            size: Its size class
            armor: Its front armor class
            mobility: How it moves
            fire_control: Its fire control die: 4 for none
            weapon: Its main weapon
            weapon_class: That weapon's class
            second_weapon: Another weapon
            second_class: That weapon's class
        """
        values = {
            "quality": quality,
            "lv": lv,
            "motivation": motivation,
            "figures": crew,
            "size": size,
            "armor": armor,
            "mobility": mobility,
            "fire control": fire_control,
            "weapon": weapon,
            "weapon class": weapon_class,
            "second weapon": second_weapon,
            "second weapon class": second_class,
        }
        await add(
            interaction, AddAfvCommand, name, profile=profile, side=side, count=count, hidden=hidden, values=values
        )
