"""Reads the bot's permissions in the place where an interaction was made."""

import discord
from discord.app_commands import AppCommandThread

from bot.app.caller import Reach


def is_guest(interaction: discord.Interaction) -> bool:
    """Whether Adjutant is here as somebody's own app, and so can only answer. Others can press its buttons too."""
    if interaction.is_guild_integration() or interaction.context.dm_channel:
        return False
    return interaction.is_user_integration() or interaction.client.get_guild(interaction.guild_id or 0) is None


def reach(interaction: discord.Interaction) -> Reach:
    if not is_guest(interaction):
        return "full"
    return "caller" if interaction.guild_id and not interaction.permissions.use_external_apps else "replies"


def rights_lacking(interaction: discord.Interaction) -> tuple[str, ...]:
    """The permissions that a server must still grant for the bot to post here unasked."""
    if interaction.guild_id is None or is_guest(interaction):
        return ()
    return lacking(interaction.channel, interaction.app_permissions)


def lacking(channel: object, rights: discord.Permissions) -> tuple[str, ...]:
    """The names of those permissions for posting in the channel that `rights` doesn't hold."""
    needed = {"View Channel": rights.view_channel}
    if isinstance(channel, discord.Thread | AppCommandThread):
        needed["Send Messages in Threads"] = rights.send_messages_in_threads
    else:
        needed["Send Messages"] = rights.send_messages
    return tuple(name for name, held in needed.items() if not held)
