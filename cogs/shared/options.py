"""Shared command options and their autocomplete, and `play`, which sends a request to the handler."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import wraps
from itertools import islice
from typing import TypeAlias, TypeVar, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Namespace, Range, Transform

from bot.app.house_rules import current_table
from bot.app.tables import TableService
from bot.client import Adjutant
from bot.interactions.handler import explain, player
from bot.interactions.refusals import SEND_ERRORS
from cogs.shared.trials import Requested, fitting
from rules.core.people import Person, UserId
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, MAX_TEXT, clean, fold, fold_name
from rules.engine.models.state import MAX_PIECES, P, Table
from rules.engine.pieces import names, stock
from rules.engine.request import Request
from rules.engine.seats import known_sides
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.map.hexes import FACINGS
from rules.roster.forces import SavedForce

Interaction: TypeAlias = discord.Interaction[Adjutant]
Choices: TypeAlias = list[Choice[int | float | str]]

T = TypeVar("T")
C = TypeVar("C", bound=Callable[..., Awaitable[None]])

MAX_CHOICES = 25


async def play(interaction: Interaction, request: Request) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        raise Requested(request)
    await interaction.client.handler.command(interaction, request)


def sends(kind: type[Request], /, **fixed: object) -> Callable[[C], C]:
    """Give a command with no body this one: play a request of that kind, whose fields are its options and `fixed`."""

    def decorate(command: C) -> C:
        _, _, *options = inspect.signature(command).parameters.values()
        if unknown := {*fixed, *(option.name for option in options)} - kind.model_fields.keys():
            raise TypeError(f"{kind.__name__} has no field for {sorted(unknown)}")
        defaults = {option.name: option.default for option in options if option.default is not option.empty}

        @wraps(command)
        async def send(cog: object, interaction: Interaction, **given: object) -> None:
            await play(interaction, kind(**fixed, **defaults | given))

        return cast(C, send)

    return decorate


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal("I couldn't fetch that file from Discord. Try again.") from None


async def table_for_suggestions(interaction: Interaction) -> Table:
    handler, server = interaction.client.handler, str(interaction.guild_id) if interaction.guild_id else None
    return await current_table(handler.service, await handler.locate(interaction), server)


def staked(command: T) -> T:
    """Describe the chips and points options of a command that rolls Silhouette dice."""
    return app_commands.describe(
        chips="Action Chips to spend on extra dice", points="Command points to spend on extra dice"
    )(command)


def as_choices(texts: Iterable[str]) -> Choices:
    """As many as Discord shows."""
    return [Choice(name=text[:100], value=text[:100]) for text in islice(texts, MAX_CHOICES)]


class Suggested(app_commands.Transformer[Adjutant]):
    """Text with autocomplete. People can send text that was never offered, so the rules check it again."""

    tried = False  # each suggestion is tried in the command, which must end in `play`, and left out if it is refused

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        """Everything that could go here, best first. `given` holds the command's other options."""
        raise NotImplementedError

    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> Choices:
        typed = fold(str(value))
        try:
            table = await table_for_suggestions(interaction)
            view = view_of(table, str(interaction.user.id))
            offered = dict.fromkeys(self.suggest(view, interaction.namespace))
            matching = [text for text in offered if text and typed in fold_name(text)]
            matching.sort(key=lambda text: not fold_name(text).removeprefix("new ").startswith(typed))
            if self.tried:
                matching = await fitting(interaction, table, view.actor, matching, MAX_CHOICES)
        except Exception as error:
            explain(error)  # a list of choices has no room for the message
            return []
        return as_choices(matching)


class Words(Suggested):
    """A fixed list, for an option that also takes other text."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return self.words


class Shelved(Suggested):
    """The names of the pieces or forces that the caller has saved."""

    def __init__(self, saved: Callable[[TableService, UserId], Awaitable[Sequence[Piece | SavedForce]]]) -> None:
        self.saved = saved

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> Choices:
        saved = await self.saved(interaction.client.service, str(interaction.user.id))
        return as_choices(each.name for each in saved if fold(str(value)) in fold_name(each.name))


class Profiles(Suggested):
    """The table's stock profiles of one kind."""

    def __init__(self, kind: type[Piece]) -> None:
        self.kind = kind

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return stock.profiles(view.rules, self.kind)


class Pieces(Suggested):
    """The pieces that the caller may see: with `own`, those they act for, and otherwise others' first."""

    tried = True

    def __init__(self, kind: type[Piece] = Piece, *, own: bool = False, new: bool = True) -> None:
        self.kind, self.own, self.new = kind, own, new

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        pieces = [p for p in view.every(self.kind) if not self.own or view.controls(p)]
        pieces.sort(key=lambda piece: (bool(piece.out_of_action), (piece.owner == view.viewer) != self.own))
        yield from (piece.name for piece in pieces)
        if self.new:
            yield from (f"new {name}" for name in stock.profiles(view.rules, self.kind))


class PiecesOrSides(Pieces):
    """The caller's own sides, then their pieces."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        sides = {piece.side: None for piece in view.every(self.kind) if view.controls(piece)}
        return [*map(view.side_name, sides), *super().suggest(view, given)]


class Groups(Pieces):
    """Anybody's sides, then anybody's pieces, for an option that takes a list of either."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        sides = {piece.side: None for piece in view.every(self.kind)}
        return [*map(view.side_name, sides), *super().suggest(view, given)]


class Sides(Suggested):
    """Suggests the sides that the caller knows of."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return known_sides(view, view.viewer)


def piece_given(view: TableView, typed: str | None, kind: type[P]) -> P | None:
    """For suggestions that depend on a piece: the caller's own that is named, or their likeliest."""
    own = {piece.id: piece for piece in view.every(kind) if view.controls(piece)}
    if not typed:
        recent = (own[used] for used in view.last_used.get(view.viewer or "", ()) if used in own)
        return next(recent, None) or next(iter(own.values()), None)
    try:
        return own.get(names.existing(view, view.viewer, clean(typed), kind).id)
    except Refusal:
        return names.from_stock(view, typed, kind)


class _Player(app_commands.Transformer[Adjutant]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(self, interaction: Interaction, value: discord.User) -> Person:
        return player(value.id, value.display_name, bot=value.bot)


Player = Transform[Person, _Player]
AnyPiece = Transform[str, Pieces(new=False)]
OwnPiece = Transform[str, Pieces(own=True, new=False)]
Group = Transform[str, Groups(new=False)]
Side = Transform[str, Sides]
FacingName = Transform[str, Words(map(str, FACINGS))]
Name = Range[str, 1, MAX_NAME]
Text = Range[str, 1, MAX_TEXT]
Count = Range[int, 1, 99]
Copies = Range[int, 1, MAX_PIECES]
Spend = Range[int, 0, 30]
