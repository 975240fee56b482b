"""/ecm and /eccm."""

from discord import app_commands
from discord.ext import commands

from bot.app.queries import Query
from bot.replies.card import Card, CardButton, describe
from bot.replies.markup import bold, code
from cogs.heavy_gear.options import OwnVehicle
from cogs.heavy_gear.situation import spectrum_lines
from cogs.shared.dice import check_line
from cogs.shared.options import Interaction, Spend, play, staked
from rules.engine.view import TableView
from rules.heavy_gear.electronics.ecm import BoostFaded, JamCommand, Jamming
from rules.heavy_gear.models.vehicle import Jammer

_UNIT = "Which vehicle, if not your usual one"


class Ecm(commands.GroupCog, group_name="ecm", group_description="Heavy Gear: jam the enemy"):
    jammer: Jammer = "ecm"

    @app_commands.command()
    @app_commands.describe(unit=_UNIT)
    async def on(self, interaction: Interaction, unit: OwnVehicle | None = None) -> None:
        """Switch it on, for no action"""
        await play(interaction, JamCommand(jammer=self.jammer, move="on", unit=unit))

    @app_commands.command()
    @app_commands.describe(unit=_UNIT)
    async def off(self, interaction: Interaction, unit: OwnVehicle | None = None) -> None:
        """Switch it off, and lose any boost"""
        await play(interaction, JamCommand(jammer=self.jammer, move="off", unit=unit))

    @app_commands.command()
    @app_commands.describe(unit=_UNIT)
    @staked
    async def boost(
        self, interaction: Interaction, unit: OwnVehicle | None = None, chips: Spend = 0, points: Spend = 0
    ) -> None:
        """Spend an action to roll for a higher value"""
        await play(interaction, JamCommand(jammer=self.jammer, move="boost", unit=unit, chips=chips, points=points))

    @app_commands.command()
    @app_commands.describe(unit=_UNIT)
    async def maintain(self, interaction: Interaction, unit: OwnVehicle | None = None) -> None:
        """Spend an action to keep a boost from dropping this round"""
        await play(interaction, JamCommand(jammer=self.jammer, move="maintain", unit=unit))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Every side's ECM and ECCM, and who is jammed"""
        await play(interaction, SpectrumStatus())


class Eccm(Ecm, group_name="eccm", group_description="Heavy Gear: counter the enemy's jamming"):
    jammer = "eccm"


class SpectrumStatus(Query, tag="SpectrumStatus"):
    def render(self, view: TableView) -> Card:
        quiet = [f"The air is quiet. Try {code('/ecm on unit:Iguana')}."]
        return Card([bold("Electronic warfare"), *(spectrum_lines(view, always=True) or quiet)])


@describe.register
def _jamming(jamming: Jamming, view: TableView) -> Card:
    unit, jammer, value = jamming.unit, jamming.jammer, jamming.value
    tactical = view.settings.ecm == "tactical"
    state = {
        "on": f"on, {'passive ' * tactical}at {value}",
        "off": "off",
        "boost": f"{'active' if tactical else 'boosted'}, at {value}",
        "maintain": f"held at {value}",
    }[jamming.move]
    if jamming.check and (jamming.check.fumble or jamming.check.total < value):
        state = f"no stronger, at {value}"
    lines = [bold(f"{unit.name}'s {jammer.upper()} is {state}.")]
    rating = unit.rating(jammer) or 0
    if jamming.check:
        lines.append(check_line("EW" if tactical else "Information Warfare", jamming.check))
    elif jamming.move == "on" and not tactical and unit.emission(jammer).boost is None:
        lines.append(f"Automated: rating {rating}" + ", +1 for the operator's skill" * (value > rating))
    boost = CardButton("Go active" if tactical else "Boost", JamCommand(jammer=jammer, move="boost", unit=unit.ref))
    buttons = [boost] if jamming.move == "on" else []
    return Card([*lines, *spectrum_lines(view, always=True)], buttons, {"value": value})


@describe.register
def _faded(faded: BoostFaded, view: TableView) -> Card:
    system = f"{faded.unit.name}'s {faded.jammer.upper()}"
    return Card(
        [f"{system} boost lapses." if faded.now is None else f"{system} drops from {faded.was} to {faded.now}."]
    )
