"""/squad close-assault."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.shared import groups
from cogs.shared.map_picture import close_up
from cogs.shared.options import Interaction, sends
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import fallen, strike, toll
from cogs.stargrunt.options import AnySquad, Inches, OwnSquad
from cogs.stargrunt.panel import charge_caption
from cogs.turns.choices import ATTACK, MAIN_BUTTON, Caption, chance_to, offered, prompt
from rules.core.piece import Piece
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.stargrunt.close_assault.charge import Charge
from rules.stargrunt.close_assault.giving_way import AnswerCharge, ChargeAnswered, Charged, ChargeDeclared
from rules.stargrunt.close_assault.melee import Fought, fate_of
from rules.stargrunt.close_assault.order import CloseAssault, CloseAssaultCommand, CloseAssaulted
from rules.stargrunt.close_assault.plan import CloseAssaultPlan, nerve_of, threat_to
from rules.stargrunt.close_assault.winning import rough_chance_to_win
from rules.stargrunt.combat.casualties import Volley
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.morale.trials import trial

SHOWN_BOUTS = 4  # the log has the dice of the rest


class Charging(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad close-assault command."""

    @app_commands.command(name="close-assault")
    @app_commands.rename(fall_back="fall-back")
    @sends(CloseAssaultCommand)
    async def close_assault(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        target: AnySquad,
        distance: Inches | None = None,
        cover: Cover | None = None,
        also: str = "",
        preview: bool = False,
        fall_back: bool = False,
    ) -> None:
        """Charge an enemy squad, and fight it hand to hand. It takes the whole activation

        Args:
            squad: Your squad, or a stock one
            target: The squad that it charges
            distance: Inches between them, to roll the combat move. A map measures it
            cover: The defenders' cover
            also: More squads of yours that go in with it, with commas between
            preview: See the odds first, privately
            fall_back: The defenders' player has chosen to fall back
        """


def _attackers(plan: CloseAssaultPlan) -> str:
    first, *others = (charger.squad.name for charger in plan.chargers)
    return f"{first}, with {listed(others)}," if others else first


@describe.register
def _assaulted(assaulted: CloseAssaulted, view: TableView) -> Card:
    plan, stand, fought = assaulted.plan, assaulted.stand, assaulted.fought
    attackers, defender = _attackers(plan), plan.defender.name
    repulsed = any(charge.repulsed for charge in assaulted.charges)
    headline, accent = {
        "balked": (f"{attackers} balks at charging {defender}", Accent.FAILURE),
        "short": (f"{attackers} {'is driven off by' if repulsed else 'falls short of'} {defender}", Accent.FAILURE),
        "withdrew": (f"{attackers} charges, and {defender} gives way", Accent.HARM),
        "won": (f"{attackers} beats {defender} hand to hand", Accent.LOSS),
        "lost": (f"{attackers} is beaten by {defender} hand to hand", Accent.LOSS),
    }[assaulted.outcome]
    untested = "falls back by choice" if plan.choice == "fall back" else "is too broken to stand, and routs"
    loser = plan.chargers[0].squad if assaulted.outcome == "lost" else plan.defender
    shot_down = [(charge.squad, fallen(charge.fire.effect)) for charge in assaulted.charges if charge.fire]
    here = [place for unit in (plan.defender, plan.chargers[0].squad) if (place := hex_of(view, unit))]
    return Card(
        headline=headline,
        lines=[
            *(f"{squad.name} loses {toll(lost)} to defensive fire." for squad, lost in shot_down if lost),
            *(
                f"{squad.name} loses {toll(lost)} in the fight."
                for squad, _, lost in (fought.fates if fought else ())
                if lost
            ),
        ],
        working=[
            *(working.tried_line(nerve, it.squad) for it, nerve in zip(plan.chargers, assaulted.nerves, strict=True)),
            *([working.tried_line(stand.tried, plan.defender)] if stand else []),
            *applying((not stand and assaulted.outcome == "withdrew", f"{defender} {untested}.")),
            *(line for charge in assaulted.charges for line in _charge_lines(charge, plan.defender)),
            *(_fight_lines(plan.rules, fought) if fought else ()),
        ],
        deeds=[strike(loser, accent, None, view)],
        accent=accent,
        facts={"outcome": assaulted.outcome},
        drawing=close_up(view, here) if here and assaulted.outcome != "balked" else None,
    )


def _charge_lines(charge: Charge, defender: Unit) -> Iterator[str]:
    yield from working.advance_lines(charge.advance)
    if charge.steadied:
        yield f"To fire while suppressed: {working.tried_line(charge.steadied, defender)}"
    if fire := charge.fire:
        yield bold(f"Final defensive fire, at {working.measured(fire.plan.line.inches or 0)}")
        yield from working.contested_lines(fire.contested, defender.name, charge.squad.name)
        yield from working.volley_lines(fire.effect) if isinstance(fire.effect, Volley) else ()
    if charge.pressed_on:
        yield f"To press on: {working.tried_line(charge.pressed_on, charge.squad)}"


def _fight_lines(rules: StargruntRules, fought: Fought) -> Iterator[str]:
    for number, bout in enumerate(fought.bouts[:SHOWN_BOUTS], start=1):
        yield bold(f"Hand to hand, round {number}")
        for hands in bout.hands:
            dice = (
                f"{' '.join(map(str, hands.faces))} on {working.sized(hands.die)}{working.multiplied(hands.multiple)}"
            )
            yield f"{hands.squad.name} rolls {dice}: {bold(hands.down)} down."
        yield from (working.tried_line(test.tried, test.unit) for test in bout.tests)
    if more := fought.bouts[SHOWN_BOUTS:]:
        yield f"It goes on for {counted(len(more), 'more round')}."
    for squad, rolls, _ in fought.fates:
        yield f"{squad.name}'s fallen roll {working.rolls(rolls)}: {_fates(rules)}."


def _fates(rules: StargruntRules) -> str:
    """As in "1–2 dead, 3–4 wounded, 5–6 stunned"."""
    runs = ((fate, list(map(str, faces))) for fate, faces in groupby(range(1, 7), partial(fate_of, rules)))
    spans = (("–".join(faces[:1] + faces[1:][-1:]), "stunned" if fate == "fit" else fate) for fate, faces in runs)
    return ", ".join(f"{span} {fate}" for span, fate in spans)


@describe.register
def _plan(plan: CloseAssaultPlan, view: TableView) -> Card:
    squads = [charger.squad for charger in plan.chargers]
    tests = [f"{squads[0].name}: {working.trial_line(nerve_of(plan.rules, squads[0]))}"]
    if plan.choice != "fall back" and (threat := threat_to(plan.rules, plan.defender, squads)):
        stand = trial(plan.rules, plan.defender, "confidence", threat)
        tests.append(f"{plan.defender.name}: {working.trial_line(stand)}")
    return Card(headline=f"{_attackers(plan)} charges {plan.defender.name}", working=tests)


@describe.register
def _declared(declared: ChargeDeclared, view: TableView) -> Card:
    line = f"{declared.defender.name} may stand or fall back. The dice follow."
    return Card([line], headline=f"{declared.squad.name} charges {declared.defender.name}", quiet=True)


@prompt.register
def _charged(charged: Charged, view: TableView, unit: Piece | None) -> Card:
    squad, charger = (view.pieces[piece].name for piece in charged.about)
    line = "Stand, and it tests its confidence to fight hand to hand. Fall back, and it gives up its place unhurt."
    return Card([line], headline=f"{charger} is charging {squad}")


@describe.register
def _answered(answered: ChargeAnswered, view: TableView) -> Card:
    return Card(headline=f"{answered.squad.name} will {answered.answer}", quiet=True)


def _caption(order: CloseAssault, plan: CloseAssaultPlan, view: TableView) -> Caption:
    first, defender = plan.chargers[0], plan.defender
    odds = [
        chance_to("win", rough_chance_to_win(plan, view), estimate=True),
        chance_to("fight hand to hand", plan.chances[None], estimate=plan.is_estimate(view)),
    ]
    words = f"Close-assault {defender.name}, {len(first.squad.fit)} on {len(defender.fit)}"
    return charge_caption(words, plan, first.approach, odds)


offered(CloseAssault, ATTACK, _caption)
offered(AnswerCharge, MAIN_BUTTON, lambda order, plan, view: order.answer.capitalize())
