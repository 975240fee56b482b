"""/play: the way in for a newcomer, from which everything leads on by taps."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.app import command_ids
from bot.app.battles.starting import OpenBattle
from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.house_rules import current_view
from bot.app.queries import Operation
from bot.app.sessions import OpenSession
from bot.app.tables import TableService
from bot.replies.card import Card, CardButton, Control, Form, FormField, Menu, told_apart
from bot.replies.markup import bold, small
from cogs.battle.commands import BattleStatus, battle_table
from cogs.battle.controls import levels_menu
from cogs.forces.commands import ListForces
from cogs.forces.wording import particulars
from cogs.post.games import ListGames
from cogs.shared.options import Interaction
from cogs.shared.wording import sentence
from cogs.table.pieces import ShowPiece
from cogs.tools.help import ShowHelp
from cogs.turns.panel import TAKE_TURN
from rules.actions.adding import AddCopy
from rules.actions.roll import RollDiceCommand
from rules.actions.session import Join, StartSession
from rules.battles.stock import summaries
from rules.core.text import counted, pick
from rules.engine.checks import skills
from rules.engine.models.battle import Battle
from rules.engine.pieces import stock
from rules.engine.view import TableView

LESSON = OpenBattle(scenario="duel", computer="rookie")
_TERMS: dict[str, tuple[str, dict[str, object]]] = {  # how a challenge may be played, in words and in options
    "live": ("Here, turn by turn", {}),
    "timed": ("Here, with 3 minutes a turn", {"clock": "3m"}),
    "post": ("By post: a round a sitting, in a thread", {"pace": "rounds", "thread": True}),
    "timed post": ("By post, with 2 days a round", {"pace": "rounds", "thread": True, "clock": "2d"}),
}
_POOLS = {"0": "Unskilled"} | {str(level): f"Skill {level}: {counted(level, 'die', 'dice')}" for level in range(1, 6)}
_SUMS = ("d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d100")


class Playing(commands.Cog):
    """The /play command."""

    @app_commands.command()
    async def play(self, interaction: Interaction) -> None:
        """Start here: learn the game, challenge a friend, play the RPG or roll dice"""
        handler = interaction.client.handler

        async def work(caller: Caller) -> Sequence[Card]:
            return await serve(handler.service, caller, Play())

        await handler.answer(interaction, work, await battle_table(interaction))


class Play(Operation, tag="play"):
    """The /play card, or the page of it that a control has turned to."""

    page: Literal["start", "challenge", "rpg", "dice"] | None = None
    scenario: str = ""  # of the challenge, once it is chosen
    terms: str = "live"

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await current_view(service, caller)
        match self.page:
            case "challenge":
                card = _opponents(self) if self.scenario else _scenarios()
            case "rpg":
                card = _evening(view, command_ids.tappable("character new", await command_ids.recall(service)))
            case "dice":
                card = _dice()
            case _:
                card = _in_battle(view, view.battle) if view.battle else _start()
        return [card.but(private=True, edits=self.page is not None)]


class TakeCharacter(Operation, tag="play.character"):
    """Put a stock character on the table, as the caller's."""

    profile: str = ""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        profiles = stock.profiles((await current_view(service, caller)).rules, skills().kind)
        chosen = profiles[pick(self.profile, profiles, "stock profile")]
        return await serve(service, caller, AddCopy(piece=chosen, confirmed=True))


class OpenRollForm(Operation, tag="play.roll"):
    """Open a form for any roll."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        hint = "Such as 3+1, 3+1 vs 5, 2d6+1 or d8 d10 vs d6"
        fields = [FormField("Dice", "dice", hint=hint, required=True), FormField("What it is for", "label")]
        return [Card(form=Form("Roll dice", RollDiceCommand(dice=""), fields))]


_BACK = CardButton("Back", Play(page="start"))
_ALWAYS = (
    CardButton("My games", ListGames()),
    CardButton("Roll dice", Play(page="dice")),
    CardButton("Help", ShowHelp()),
)


def _start() -> Card:
    return Card(
        headline="What shall we play?",
        lines=[
            "I referee Heavy Gear and Stargrunt II: you choose, and I do the rules and the dice.",
            "",
            f"{bold('Learn to play')} · a short duel of giant robots against the computer, with tips",
            f"{bold('Challenge')} · a battle with a friend, at once or over days",
            f"{bold('My forces')} · build your own, to bring to a battle",
            f"{bold('RPG evening')} · one of you runs a story, and the rest play characters",
        ],
        controls=[
            CardButton("Learn to play", LESSON, primary=True, once=True),
            CardButton("Challenge", Play(page="challenge")),
            CardButton("My forces", ListForces()),
            CardButton("RPG evening", Play(page="rpg")),
            *_ALWAYS,
        ],
    )


def _in_battle(view: TableView, battle: Battle) -> Card:
    side = battle.side_of(view.viewer)
    if battle.stage == "joining":
        state, way_in = "It waits for an opponent.", CardButton("See the challenge", BattleStatus(), primary=True)
    elif side:
        state, way_in = f"You play {view.side_name(side)}.", TAKE_TURN._replace(label="Back to the battle")
    else:
        state, way_in = "You can follow it.", CardButton("Watch", BattleStatus(), primary=True)
    lines = [state, small("Another battle gets a thread of its own.")]
    return Card(
        lines, [way_in, CardButton("Challenge", Play(page="challenge")), *_ALWAYS], headline=f"{battle.name} is on here"
    )


def _scenarios() -> Card:
    menu = Menu("Pick a battle…", Play(page="challenge"), "scenario", {name: _title(name) for name in summaries()})
    lines = ["Duel is the shortest. Next you pick your opponent."]
    return Card(lines, [menu._replace(notes=summaries()), _BACK], headline="Which battle?")


def _opponents(page: Play) -> Card:
    name = pick(page.scenario, summaries(), "stock scenario")
    terms, options = _TERMS[pick(page.terms, _TERMS, "pace")]
    battle = OpenBattle(scenario=name).but(**options)
    controls: list[Control] = [
        Menu("Pick a person…", battle, "opponent", {}, people=True, once=True),
        Menu("Live or by post…", page, "terms", {key: words for key, (words, _) in _TERMS.items()}),
        levels_menu(battle, "computer"),
        CardButton("Anybody here", battle, once=True),
        CardButton("The computer", battle.but(computer="veteran"), once=True),
        CardButton("Back", Play(page="challenge")),
    ]
    return Card([f"{summaries()[name]}.", f"{terms}."], controls, headline=f"{_title(name)}: against whom?")


def _title(scenario: str) -> str:
    return scenario.replace("-", " ").capitalize()


def _evening(view: TableView, building: str) -> Card:
    characters = [piece for piece in view.every(skills().kind) if piece.owner == view.viewer]
    offered = stock.profiles(view.rules, skills().kind)
    notes = {name: f"{sentence(piece.noun)} · {particulars(view.rules, piece)}" for name, piece in offered.items()}
    adding = "Bring on an opponent…" if view.viewer in view.gms else "Take a character or a vehicle…"
    controls: list[Control] = [
        Menu(adding, TakeCharacter(), "profile", {name: name for name in offered}, notes=notes),
        Menu("Open a character's card…", ShowPiece(piece=""), "piece", {piece.ref: piece.name for piece in characters}),
    ]
    if view.session is None:
        opening = OpenSession(start=StartSession(play="rpg", role="gm"))
        controls.append(CardButton("Start as GM", opening, primary=True))
    elif view.viewer not in view.session.seats:
        controls.append(CardButton("Join", Join(), primary=True))
    lines = [
        "One of you starts as the game master (GM), who tells the story and plays its opponents.",
        f"Everybody else takes a ready-made character here, or builds one with {building}.",
        "A character's card rolls any skill in one tap.",
    ]
    controls += [CardButton("GM's help", ShowHelp(topic="gm")), _BACK]
    return Card(lines, controls, headline="An RPG evening")


def _dice() -> Card:
    menus = [
        Menu("A Heavy Gear skill…", RollDiceCommand(dice=""), "dice", _POOLS),
        Menu("Ordinary dice…", RollDiceCommand(dice=""), "dice", {dice: dice for dice in _SUMS}),
    ]
    controls: list[Control] = [*told_apart(menus), CardButton("Another roll", OpenRollForm()), _BACK]
    rule = "A Heavy Gear skill rolls a die for each level. The highest counts, and each extra 6 adds 1."
    return Card([rule], controls, headline="Roll dice", working=["Everybody here sees the roll."])
