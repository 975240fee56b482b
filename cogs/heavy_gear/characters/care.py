"""/aid and /rest."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.fitting import clipped
from bot.replies.markup import bold
from cogs.heavy_gear.characters.sheet import wound_words
from cogs.heavy_gear.options import CharacterGroup, OwnCharacter
from cogs.shared.dice import check_line
from cogs.shared.options import Interaction, Pieces, Spend, sends, staked
from cogs.shared.wording import applying
from cogs.turns.choices import MORE, Caption, chance_to, offered
from rules.core.text import counted
from rules.engine.view import TableView
from rules.heavy_gear.damage.first_aid import SEVERITIES, AidCommand, AidPlan, GiveAid, Treated
from rules.heavy_gear.damage.resting import HOURS_A_DAY, MAX_DAYS, Recovery, RestCommand, Rested
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.tactics import chances

ROOM = 2500  # for the list of characters


class Care(commands.Cog):
    """The /aid and /rest commands."""

    @app_commands.command()
    @staked
    @sends(AidCommand)
    async def aid(
        self,
        interaction: Interaction,
        patient: Transform[str, Pieces(Character, new=False)],
        piece: OwnCharacter | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Heavy Gear: stabilise a wound with First Aid or Medicine. In combat it takes an action

        Args:
            patient: Who is wounded
            piece: Who gives it, if not your usual character
        """

    @app_commands.command()
    @sends(RestCommand)
    async def rest(
        self,
        interaction: Interaction,
        days: Range[int, 0, MAX_DAYS],
        who: CharacterGroup | None = None,
        hours: Range[int, 0, 23] = 0,
        active: bool = False,
    ) -> None:
        """GM: let time pass. Stable wounds heal, and the others get worse

        Args:
            days: How many
            who: Characters or sides, with commas. The default is the players' characters
            hours: And how many hours
            active: They are up and about, and heal more slowly
        """


@describe.register
def _treated(treated: Treated, view: TableView) -> Card:
    medic, patient, threshold = treated.medic, treated.patient, treated.threshold
    whose = "their own" if medic.id == patient.id else f"{patient.name}'s"
    wound = f"{whose} {treated.severity.title()} Wound"
    untried = any(patient.wounds.unstable(kind) > getattr(patient.wounds, f"tried_{kind}") for kind in SEVERITIES)
    again = CardButton("Next wound", GiveAid(medic=medic.id, patient=patient.id), primary=True, free_turns=True)
    return Card(
        headline=f"{medic.name} {'stabilises' if treated.stabilised else 'fails to stabilise'} {wound}",
        lines=[f"{patient.name}: {', '.join(wound_words(patient))}."],
        working=[check_line(treated.skill, treated.check, threshold)],
        controls=[again] if untried else [],
        accent=Accent.of(treated.stabilised),
        facts={
            "total": treated.check.total,
            "margin": treated.check.total - threshold,
            "stabilised": treated.stabilised,
        },
    )


@describe.register
def _rested(rested: Rested, view: TableView) -> Card:
    days, hours = divmod(rested.hours, HOURS_A_DAY)
    time = " and ".join(applying((days, counted(days, "day")), (hours, counted(hours, "hour"))))
    lines = [f"{bold(each.character.name)} · {_how_they_fare(each)}" for each in rested.recoveries]
    tests = [
        f"{each.character.name} fails {sum(test.failed for test in each.tests)} of {len(each.tests)} Health tests"
        for each in rested.recoveries
        if each.tests
    ]
    died = any(each.character.wounds.dead for each in rested.recoveries)
    return Card(
        headline=f"{time} later" + (", without rest" if rested.active else ""),
        lines=clipped(lines, ROOM, "/roster list has the rest.") or ["Nobody has a wound to heal."],
        working=tests[:12],
        accent=Accent.LOSS if died else Accent.PLAIN,
        facts={"hours": rested.hours},
    )


def _how_they_fare(recovery: Recovery) -> str:
    before, now = recovery.before, recovery.character.wounds
    if now.dead:
        return "dies of their wounds"
    trend = "worse" if now.penalty > before.penalty else "better" if now.penalty < before.penalty else "no change"
    return f"{trend}: {', '.join(wound_words(recovery.character))}"


def _aid(aid: GiveAid, plan: AidPlan, view: TableView) -> Caption:
    odds = chance_to(f"stabilise a {plan.severity} wound", chances.of_passing(view, aid, plan))
    return Caption(f"Give first aid to {plan.patient.name} · an action", odds)


offered(GiveAid, MORE, _aid)
