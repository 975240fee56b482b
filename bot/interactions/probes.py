"""Makes each kind of request that the bot relies on, to find out which of them Discord takes here."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.app.places import NoThread, Places
from bot.interactions.reach import is_guest, rights_lacking
from bot.interactions.refusals import SEND_ERRORS
from bot.replies.card import Card, Picture
from bot.replies.message import compose
from rules.core.text import listed

_TEST = Card(["This is only a test, and goes in a moment."], headline="Self-test")
_NO_GUEST = "Add Adjutant to the server: here it is only somebody's own app."


class Probe(NamedTuple):
    """One kind of request, and why it failed if it did."""

    what: str
    fault: str = ""


class Prober:
    """Runs /selftest's requests once its private card has been sent, and removes all that they post."""

    def __init__(self, interaction: discord.Interaction[Any], places: Places, picture: Picture | None) -> None:
        self._interaction, self._places, self._picture = interaction, places, picture
        self._channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)

    async def run(self, *, dm: bool) -> AsyncIterator[Probe]:
        interaction = self._interaction
        lacking = rights_lacking(interaction)
        to_post = _NO_GUEST if is_guest(interaction) else f"Grant me {listed(lacking)}." if lacking else ""
        to_attach = "" if interaction.app_permissions.attach_files else "Grant me Attach Files."
        yield Probe("A form")
        yield await self._try("A card", interaction.original_response)
        yield await self._try("An edit", partial(self._edit, _TEST))
        yield await self._try("A picture", lambda: self._edit(self._pictured()))
        yield await self._try("A follow-up", partial(self._follow_up, _TEST))
        yield await self._try("A post in this channel", partial(self._post, self._channel, _TEST), to_post)
        yield await self._try(
            "A post with a picture", lambda: self._post(self._channel, self._pictured()), to_post or to_attach
        )
        yield await self._try("A thread", self._thread, to_post)
        if dm:
            advice = "Allow DMs from this server's members, or keep to pings."
            yield await self._try("A DM", self._dm, advice)

    async def _try(self, what: str, request: Callable[[], Awaitable[object]], advice: str = "") -> Probe:
        try:
            await request()
        except NoThread as why:
            return Probe(what, _NO_GUEST if is_guest(self._interaction) else str(why))
        except discord.HTTPException as error:
            if error.status >= 500:  # which no permission would mend
                return Probe(what, f"Discord failed (status {error.status}). Try again.")
            return Probe(what, advice or f"Discord says: {error.text or error.status} (code {error.code}).")
        except SEND_ERRORS as error:  # not its text, which can quote the interaction's token
            return Probe(what, f"It failed on the way ({type(error).__name__}). Try again.")
        except _NoPicture:
            return Probe(what, "I couldn't draw one. The bot's host has the reason in its log.")
        return Probe(what)

    def _pictured(self) -> Card:
        if self._picture is None:
            raise _NoPicture
        return _TEST.but(picture=self._picture)

    async def _edit(self, card: Card) -> None:
        await self._interaction.edit_original_response(**compose(card, "").as_edit)

    async def _follow_up(self, card: Card) -> None:
        message = await self._interaction.followup.send(**compose(card, "").as_new, ephemeral=True, wait=True)
        await message.delete()

    async def _post(self, channel: discord.abc.Messageable, card: Card) -> None:
        """And an edit of it, as a board and a turn card get."""
        message = await channel.send(**compose(card, "")._replace(silent=True).as_new)
        try:
            await message.edit(**compose(card, "").as_edit)
        finally:
            with suppress(*SEND_ERRORS):
                await message.delete()

    async def _thread(self) -> None:
        """Deleting a thread takes Manage Threads, so it is only archived."""
        client = self._interaction.client
        opened = int(await self._places.open_thread(str(self._channel.id), "Adjutant's self-test"))
        try:
            await self._post(client.get_partial_messageable(opened), _TEST)
        finally:
            thread = client.get_channel(opened) or await client.fetch_channel(opened)
            assert isinstance(thread, discord.Thread)
            await thread.edit(archived=True)

    async def _dm(self) -> None:
        await self._post(await self._interaction.user.create_dm(), _TEST)


class _NoPicture(Exception):
    """The worker drew none."""
