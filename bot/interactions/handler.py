"""Every command, press, form and failure is handled here: limited, given its table, carried out and answered."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from bot.app.caller import Caller
from bot.app.controls.ids import read_press
from bot.app.dispatch import serve
from bot.app.pictures.drawings import drawn
from bot.app.tables import TableService
from bot.app.turns import computer, reports
from bot.interactions.courier import Courier
from bot.interactions.limits import Limits
from bot.interactions.places import answering
from bot.interactions.reach import reach, rights_lacking
from bot.interactions.refusals import SEND_ERRORS
from bot.interactions.responder import Responder, refusal
from bot.replies.card import MAX_REQUEST, Card
from bot.store.damage import HOW_TO_RESTORE
from bot.store.tables import UnreadableTable
from rules.core.people import Actor, Person
from rules.core.refusals import Refusal, Restarting
from rules.core.text import MAX_NAME, clean
from rules.engine.request import Request

logger = logging.getLogger(__name__)

Work = Callable[[Caller], Awaitable[Sequence[Card]]]
ReplyHook = Callable[[discord.Interaction[Any]], Awaitable[None]]


class Handler:
    """Turns an interaction into a request from a caller, and sends back its cards or the reason for none."""

    def __init__(self, service: TableService, courier: Courier, limits: Limits) -> None:
        self.service = service
        self.courier = courier
        self.limits = limits
        self.after_reply: list[ReplyHook] = []  # each may add something after the reply to a command or a press
        self._busy: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def command(self, interaction: discord.Interaction, request: Request, *, here: bool = False) -> None:
        """`here` means the channel's own table, even in a thread that shares its parent's."""
        table_id = self.own_table(interaction) if here else None
        await self.answer(interaction, partial(serve, self.service, request=request), table_id)
        await self._run_hooks(interaction)

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a submitted form."""
        data = cast(dict[str, Any], interaction.data)
        try:
            press = read_press(data["custom_id"], _chosen(data), dict(_inputs(data)))
            self._require_table(interaction, press.table_id)
        except Refusal as error:
            return await self.fail(interaction, error)

        async def work(caller: Caller) -> Sequence[Card]:
            return await serve(self.service, caller.but(inputs=press.labels), press.request)

        await self.answer(interaction, work, press.table_id, once=press.once)
        return await self._run_hooks(interaction)

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        async def work(caller: Caller) -> Sequence[Card]:
            raise error

        await self.answer(interaction, work, str(interaction.channel_id))

    async def answer(
        self, interaction: discord.Interaction, work: Work, table_id: str | None = None, *, once: bool = False
    ) -> None:
        """Do the work and send its cards. With `once`, its success uses up the card that was pressed."""
        if self.limits.is_repeat(str(interaction.id)):
            return
        task = cast(asyncio.Task[Any], asyncio.current_task())
        self._busy.add(task)
        answering.set(interaction)
        outbox = self.courier.outbox
        responder = Responder(interaction, partial(drawn, self.service.database), self.courier.calls)
        try:
            with outbox.holding(str(interaction.id)):
                caller = await self._reply(responder, self._work(interaction, work, table_id), once=once)
            if caller and responder.failed and caller.reach == "full":
                await self.courier.post_left_over(caller.table_id)
        except Exception as error:  # the caller has had their answer, and the timekeeper finds what is left undone
            logger.warning("Some of what follows interaction %s must wait: %s", interaction.id, cause(error))
        finally:
            self._busy.discard(task)

    async def drain(self) -> None:
        """Finish what has been accepted, and accept no more."""
        self._closing = True
        self.service.searches.close()
        if self._busy:
            await asyncio.wait(self._busy)

    def own_table(self, interaction: discord.Interaction) -> str:
        """The table of the channel or thread itself, or the one that it is linked to."""
        return self.service.links.get(own := str(interaction.channel_id), own)

    async def locate(self, interaction: discord.Interaction) -> str:
        return await self.table_of(str(interaction.channel_id), interaction.channel)

    async def table_of(self, own: str, thread: object) -> str:
        """A channel's table. A public thread shares its parent's unless it has started its own."""
        links = self.service.links
        if own in links or not isinstance(thread, discord.Thread) or thread.is_private() or await self._has_table(own):
            return links.get(own, own)
        # Where the app is user-installed the parent is unknown, but one that has a table is no forum.
        parent = links.get(str(thread.parent_id), str(thread.parent_id))
        return parent if isinstance(thread.parent, discord.TextChannel) or await self._has_table(parent) else own

    def _require_table(self, interaction: discord.Interaction, table_id: str) -> None:
        """A channel that has been unlinked still holds the cards of the table that it shared."""
        places = _places(interaction)
        if table_id not in (*places, *map(self.service.links.get, places)):
            raise Refusal("That card is from a table that this channel no longer shares. Play in that table's channel.")

    async def _run_hooks(self, interaction: discord.Interaction) -> None:
        for hook in self.after_reply:
            try:
                await hook(interaction)
            except Exception as error:  # as at a table that won't load; the caller has had their answer
                logger.warning("Nothing could be added to interaction %s: %s", interaction.id, cause(error))

    async def _reply(
        self, responder: Responder, work: Awaitable[tuple[Caller, Sequence[Card]]], *, once: bool
    ) -> Caller | None:
        """Send the work's cards and all that follows them, or else the reason for none."""
        try:
            caller, cards = await responder.in_time(work)
        except Exception as error:
            await responder.send("", [refusal(explain(error))])
            return None
        await responder.send(caller.table_id, cards, once=once)
        if cards[0].form:
            return caller
        async with self.courier.outbox.left_over(caller.table_id, caller.actor.id) as owed:
            try:
                # A reply takes no permission to post, and is the only way to say something in private.
                if late := reports.caught_up([card for _, card in owed]):
                    await responder.send(caller.table_id, late)
                await self._let_computer_play(responder, caller)
            finally:
                await responder.finish(caller.table_id)
        return caller

    async def _let_computer_play(self, responder: Responder, caller: Caller) -> None:
        while not self._closing and (cards := await computer.play_turn(self.service, caller)) is not None:
            if cards:
                await responder.send(caller.table_id, cards)

    async def _has_table(self, table_id: str) -> bool:
        try:
            return (await self.service.stored(table_id)).size > 0
        except UnreadableTable:
            return True

    async def _work(
        self, interaction: discord.Interaction, work: Work, table_id: str | None
    ) -> tuple[Caller, Sequence[Card]]:
        if self._closing:
            raise Restarting
        self.limits.count(str(interaction.user.id), discord.utils.utcnow().timestamp())
        caller = _caller(interaction, table_id or await self.locate(interaction))
        first, *rest = await work(caller)
        # The first picture is drawn while there is still time to defer, and the others as their turns come.
        return caller, [await drawn(self.service.database, caller.table_id, first), *rest]


def explain(error: BaseException) -> str:
    """The one error handler: what to tell the person, with anything unexpected logged for the host."""
    if isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, app_commands.AppCommandError):
        logger.warning("A command didn't match its definition: %s", error)
        return "I don't know that command in that form. If it has just changed, reload Discord and try again."
    if isinstance(error, sqlite3.OperationalError):
        logger.error("The database failed: %s", error)
        return f"I can't use my database just now ({error}), so nothing was changed. Try again, or tell the bot's host."
    if type(error) is sqlite3.DatabaseError:
        logger.error("The database is damaged (%s). Stop the bot. %s", error, HOW_TO_RESTORE)
        return "My database is damaged, so nothing was changed. The bot's host can restore a backup."
    logger.error("Unexpected error", exc_info=error)
    return "Something went wrong inside Adjutant. /log show has whatever was done; the bot's host has the details."


def cause(error: Exception) -> str:
    """For the log, when work that nobody waits for fails. An outage of Discord's needs no traceback."""
    return str(error) if isinstance(error, SEND_ERRORS) else explain(error)


def player(user_id: int | str, name: str, *, bot: bool) -> Person:
    """Somebody who was picked from the server's members."""
    if bot:
        raise Refusal("Bots don't play. Name a person.")
    return Person(id=str(user_id), name=_display_name(name))


def _display_name(name: str) -> str:
    return clean(name)[:MAX_NAME] or "somebody"


def _chosen(data: dict[str, Any]) -> Sequence[str | Person]:
    """The values chosen from a menu, or the people."""
    if data.get("component_type") != discord.ComponentType.user_select.value:
        return list(data.get("values", ()))
    resolved, people = data.get("resolved", {}), []
    for user_id, user in resolved.get("users", {}).items():
        name = resolved.get("members", {}).get(user_id, {}).get("nick") or user.get("global_name") or user["username"]
        people.append(player(user_id, name, bot=user.get("bot", False)))
    return people


def _inputs(data: dict[str, Any]) -> Iterator[tuple[str, Sequence[str]]]:
    """Each input of a submitted form, with the lines typed in it or the values chosen."""
    for label in data.get("components", ()):
        given = label["component"]
        yield given["custom_id"], given["values"] if "values" in given else (given["value"] or "").split("\n")


def _places(interaction: discord.Interaction) -> tuple[str, str]:
    """The ids of the channel and, for a thread, of its parent."""
    return str(interaction.channel_id), str(getattr(interaction.channel, "parent_id", ""))


def _caller(interaction: discord.Interaction, table_id: str) -> Caller:
    user, message = interaction.user, interaction.message
    # A DM has no moderators, so the people in it manage it. A linked channel's have no say over the table.
    at_home = table_id in _places(interaction)
    manager = interaction.guild_id is None or (at_home and interaction.permissions.manage_channels)
    return Caller(
        id=str(interaction.id),
        table_id=table_id,
        guild_id=str(interaction.guild_id) if interaction.guild_id else None,
        actor=Actor(id=str(user.id), name=_display_name(user.display_name), manager=manager),
        time=discord.utils.utcnow(),
        file_limit=min(interaction.filesize_limit, MAX_REQUEST),
        reach=reach(interaction),
        lacks=rights_lacking(interaction),
        channels=_places(interaction),
        press=f"{user.id} {message.id} {interaction.data}" if message else None,
    )
