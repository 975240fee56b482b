"""/sniper, and how a sniper and its shots read."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold, small
from cogs.shared.map_picture import close_up, last_shot
from cogs.shared.options import Interaction, Pieces, sends
from cogs.shared.sheets import Appearance, Box, sheet_of
from cogs.shared.wording import applying, sentence
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import fallen, named, strike, toll, verdict
from cogs.stargrunt.sheets import UnitSheet
from cogs.turns.choices import BUTTON, MORE, Caption, chance_to, offered
from rules.engine.view import TableView
from rules.stargrunt.combat import odds
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Cover
from rules.stargrunt.snipers.fire import PickedOff, Sniped
from rules.stargrunt.snipers.hiding import Hide, HideCommand, Slipped, Stealth, Switch, SwitchCommand
from rules.stargrunt.snipers.sniper import Sniper

OwnSniper = Transform[str, Pieces(Sniper, own=True)]


class Snipers(commands.GroupCog, group_name="sniper", group_description="Stargrunt: keep a sniper hidden"):
    """The /sniper commands."""

    @app_commands.command()
    @sends(SwitchCommand)
    async def switch(
        self, interaction: Interaction, sniper: OwnSniper | None = None, hex: str | None = None, preview: bool = False
    ) -> None:
        """Move a hidden sniper to one of its dummies, for an action and a test

        Args:
            sniper: Which, if you have several
            hex: On a map: the dummy's hex
            preview: See the odds first, privately
        """

    @app_commands.command()
    @sends(HideCommand)
    async def hide(
        self,
        interaction: Interaction,
        sniper: OwnSniper | None = None,
        cover: Cover | None = None,
        preview: bool = False,
    ) -> None:
        """Hide a sniper that is in cover, for an action and a test

        Args:
            sniper: Which, if you have several
            cover: Without a map: the cover that it is in
            preview: See the odds first, privately
        """


@describe.register
def _sniped(sniped: Sniped, view: TableView) -> Card:
    effect, target, success = sniped.effect, sniped.target, sniped.contested.success
    firer = sniped.sniper.name if sniped.sniper else "A hidden sniper"
    dice = working.contested_lines(sniped.contested, sniped.sniper.name if sniped.sniper else "The sniper", target.name)
    if isinstance(effect, PickedOff):
        lost, penetration = list(effect.casualties), None
        result, accent = (toll(lost), Accent.LOSS) if lost else ("suppressed", Accent.HARM)
        dice += _hit_lines(effect, chosen=success == "major")
    else:
        lost, penetration = list(fallen(effect)), effect
        result, accent = verdict(success if target.driven and not target.travelling else "minor", effect)
        dice += working.penetration_lines(effect)
    return Card(
        headline=f"{firer} fires at {target.name}: {result}",
        lines=named(lost),
        working=dice,
        deeds=[strike(target, accent, penetration, view)],
        accent=accent,
        facts={"outcome": success, "casualties": len(lost)},
        drawing=last_shot(view) if sniped.sniper and view.position(sniped.sniper) else None,
    )


def _hit_lines(hit: PickedOff, *, chosen: bool) -> list[str]:
    how = ", as chosen" if chosen else f", as a d{hit.blow.figures} rolls {hit.pick}" if hit.pick else ""
    impact = f"{bold(hit.impact)} on {working.sized(hit.blow.impact)}{working.multiplied(hit.multiple)}"
    return [
        f"It hits {hit.who}{how}.",
        f"Impact is {impact}, against armor of {bold(hit.armor)} on {working.sized(hit.blow.armor)}.",
    ]


@describe.register
def _slipped(slipped: Slipped, view: TableView) -> Card:
    name, passed, to = slipped.plan.sniper.name, slipped.tried.passed, slipped.to
    switching = slipped.plan.deed == "switch"
    if switching:
        headline = f"{name} switches to {to or 'a dummy'}" if passed else f"{name} is seen as it tries to slip away"
    else:
        headline = f"{name} hides again" if passed else f"{name} fails to hide"
    return Card(
        applying((passed and switching and not to, "Swap its marker with one of its dummies.")),
        headline=headline,
        working=[working.tried_line(slipped.tried)],
        accent=Accent.of(passed),
        facts={"passed": passed},
        drawing=close_up(view, [to]) if to else None,
    )


@describe.register
def _plan(plan: Stealth, view: TableView) -> Card:
    return Card(headline=f"{plan.sniper.name} tries to {plan.deed}", working=[working.trial_line(plan.trial)])


def _switch(order: Switch, plan: Stealth, view: TableView) -> Caption:
    where = f"its dummy in {order.hex}" if order.hex else "a dummy"
    return Caption(f"Switch to {where}", chance_to("go unseen", odds.of_passing(plan.trial)), hex=order.hex)


offered(Switch, MORE, _switch)
offered(Hide, BUTTON, lambda order, plan, view: Caption("Hide", chance_to("hide", odds.of_passing(plan.trial))))


class SniperSheet(UnitSheet[Sniper]):
    """A sniper's card, form and token."""

    def private_lines(self, view: TableView) -> list[str]:
        sniper = self.piece
        rules = rules_of(view)
        rifle, band = rules.sniper_rifles[sniper.sniper_rifle], sniper.rifle_band(rules)
        dice = (
            f"d{rifle.die} · impact d{rifle.impact}{f' × {rifle.multiple}' * (rifle.multiple > 1)} · bands of {band}″"
        )
        armor = sentence(f"{sniper.body_armor} armor d{sniper.armor_die(rules)}")
        return [bold(sniper.sniper_rifle), small(dice), "", armor, *self._particulars(rules)]

    def form(self) -> list[Box]:
        return [self._command_box(), Box("Kit", ["sniper rifle", "body armor"])]

    def appearance(self) -> Appearance:
        return Appearance("sniper", 1 - len(self.piece.fit))


sheet_of.register(Sniper, SniperSheet)
