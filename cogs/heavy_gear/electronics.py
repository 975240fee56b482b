"""/ecm, /eccm, /comms and /tag."""

from discord import app_commands
from discord.ext import commands

from bot.app.queries import Query
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code
from cogs.heavy_gear.options import AnyFighter, OwnFighter, OwnVehicle
from cogs.heavy_gear.panel.captions import ELECTRONICS, likely_total, name_of
from cogs.heavy_gear.situation import spectrum_lines
from cogs.shared.dice import check_line, modifiers
from cogs.shared.options import Interaction, Spend, play, sends, staked
from cogs.shared.wording import applying
from cogs.turns.choices import Caption, chance_to, offered
from rules.engine.rehearsal import rehearsed
from rules.engine.view import TableView
from rules.heavy_gear.electronics.comms import CommunicateCommand, Transmission
from rules.heavy_gear.electronics.ecm import BoostFaded, Jam, JamCommand, Jamming
from rules.heavy_gear.electronics.tag import Tag, TagCommand, Tagging
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Jammer
from rules.heavy_gear.models.turn import Purpose
from rules.heavy_gear.tactics import chances

_MESSAGES = {"observation": "observation", "support": "call", "points": "order"}
_JAMMING = {
    "on": "switches {} on",
    "off": "switches {} off",
    "boost": "boosts {}, for an action",
    "maintain": "keeps {} boosted, for an action",
}
_UNIT = "Which vehicle, if not your usual one"


class Ecm(commands.GroupCog, group_name="ecm", group_description="Heavy Gear: jam the enemy"):
    """The /ecm commands."""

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
    """The /eccm commands, which are the same for the other system."""

    jammer = "eccm"


class Signalling(commands.Cog):
    """The /comms and /tag commands."""

    @app_commands.command()
    @staked
    @sends(CommunicateCommand)
    async def comms(
        self,
        interaction: Interaction,
        unit: OwnFighter | None = None,
        purpose: Purpose = "support",
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Heavy Gear: get a message through the jamming. It takes no action

        Args:
            unit: Who sends, or for points whom the leader must reach
            purpose: An observation for indirect fire, a call for support, or this round's command points
        """

    @app_commands.command()
    @staked
    @sends(TagCommand)
    async def tag(
        self,
        interaction: Interaction,
        target: AnyFighter,
        unit: OwnVehicle | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Heavy Gear: mark a target in sight with a designator, for guided weapons

        Args:
            target: What to mark
            unit: Which vehicle, if not your usual one
        """


class SpectrumStatus(Query, tag="SpectrumStatus"):
    """Each side's ECM and ECCM, and who is jammed."""

    def render(self, view: TableView) -> Card:
        quiet = [f"Nobody is jamming. Try {code('/ecm on unit:Iguana')}."]
        return Card(spectrum_lines(view, always=True) or quiet, headline="Electronic warfare")


@describe.register
def _jamming(jamming: Jamming, view: TableView) -> Card:
    unit, jammer, value = jamming.unit, jamming.jammer, jamming.value
    tactical = view.settings.ecm == "tactical"
    state = {
        "on": f"on, {'passive ' if tactical else ''}at {value}",
        "off": "off",
        "boost": f"{'active' if tactical else 'boosted'}, at {value}",
        "maintain": f"held at {value}",
    }[jamming.move]
    accent, how, rating = Accent.PLAIN, [], unit.rating(jammer) or 0
    if jamming.check:
        failed = jamming.check.fumble or jamming.check.total < max(1, value)
        state, accent = f"no stronger, at {value}" if failed else state, Accent.of(not failed)
        how = [check_line("EW" if tactical else "Information Warfare", jamming.check)]
    elif jamming.move == "on" and not tactical and unit.emission(jammer).boost is None:
        how = [
            f"Automated: rating {rating}" + (f", +{value - rating} for the operator's skill" if value > rating else "")
        ]
    boost = CardButton(
        "Go active" if tactical else "Boost", JamCommand(jammer=jammer, move="boost", unit=unit.ref), free_turns=True
    )
    fumbled = ": a fumble" if jamming.check and jamming.check.fumble else ""
    return Card(
        headline=f"{unit.name}'s {jammer.upper()} is {state}{fumbled}",
        lines=spectrum_lines(view, always=True),
        working=how,
        controls=[boost] if jamming.move == "on" else [],
        accent=accent,
        facts={"value": value},
    )


@describe.register
def _faded(faded: BoostFaded, view: TableView) -> Card:
    system = f"{faded.unit.name}'s {faded.jammer.upper()}"
    return Card(
        [f"{system} boost lapses." if faded.now is None else f"{system} drops from {faded.was} to {faded.now}."]
    )


@describe.register
def _transmission(sent: Transmission, view: TableView) -> Card:
    sender = sent.sender.name if view.knows(sent.sender) else "The leader"
    if sent.check:
        how = check_line(f"{sender}: Comms", sent.check, sent.ecm)
    else:
        how = "There is no jamming to beat." if sent.ecm is None else f"No roll is needed against ECM {sent.ecm}."
    return Card(
        headline=f"{sender}'s {_MESSAGES[sent.purpose]} {'gets through' if sent.through else 'is jammed'}",
        working=[how],
        accent=Accent.of(sent.through),
        facts={"through": sent.through},
    )


@describe.register
def _tagging(tagging: Tagging, view: TableView) -> Card:
    bonus = rules_of(view).tag.bonus
    rule = f"Guided weapons get +{bonus} and need no spotter, until it moves or the round ends."
    return Card(
        headline=f"{tagging.unit.name} {'tags' if tagging.tagged else 'fails to tag'} {tagging.target.name}",
        lines=applying((tagging.tagged, rule)),
        working=[
            check_line("Information Warfare", tagging.check, tagging.threshold),
            ", ".join([f"Threshold {tagging.base}", *modifiers(tagging.difficulty)]),
        ],
        accent=Accent.of(tagging.tagged),
        facts={"tagged": tagging.tagged},
    )


def _tag(order: Tag, plan: object, view: TableView) -> Caption:
    odds = chance_to("tag it", chances.of_passing(view, order, plan), estimate=True)
    return Caption(f"Tag {name_of(view, order.target)} for guided fire · an action", odds)


def _jam(jam: Jam, plan: object, view: TableView) -> Caption:
    words = f"{name_of(view, jam.unit)} {_JAMMING[jam.move].format(jam.jammer.upper())}"
    boosted = rehearsed(view, jam, plan)[-1] if jam.move == "boost" else None
    if not (isinstance(boosted, Jamming) and boosted.check):
        return Caption(words)
    return Caption(words, likely_total(chances.results(boosted.check, lambda check: check.total)))


offered(Tag, ELECTRONICS, _tag)
offered(Jam, ELECTRONICS, _jam)
