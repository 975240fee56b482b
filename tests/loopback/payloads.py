"""Discord's objects, with only the fields that discord.py insists on.

People, servers and channels go by name. "admin" has Manage Channels, and "muted" lacks Use External Apps.
 A place is "channel", "channel/thread"
or either after "server:"; the server is "club" unless one is named.
"""

import time
from itertools import count
from zlib import crc32

import discord

EPHEMERAL = 64
FILE_LIMIT = 10 << 20
LONG_AGO = "2020-01-01T00:00:00+00:00"
_serial = count()


def id_of(name):
    return str(10**17 + crc32(name.encode()))


def snowflake():
    return str(int(time.time() * 1000) - discord.utils.DISCORD_EPOCH << 22 | next(_serial) % 2**22)


def user(name):
    return {"id": id_of(name), "username": name.title(), "discriminator": "0", "avatar": None}


def member(name):
    rights = discord.Permissions(manage_channels=name == "admin", use_external_apps=name != "muted")
    return {"user": user(name), "roles": [], "flags": 0, "permissions": str(rights.value)}


def server_of(place):
    return place.rpartition(":")[0] or "club"


def channel(place):
    text = {"id": id_of(place), "name": place, "type": 0, "position": 0}
    parent, in_thread, _ = place.partition("/")
    if not in_thread:
        return text
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
    counts = {"message_count": 0, "member_count": 1}
    return text | counts | {"type": 11, "parent_id": id_of(parent), "owner_id": id_of("gm"), "thread_metadata": state}


def server(name):
    return {"id": id_of(name), "name": name, "channels": [channel("table")] * (name == "club")}


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False}
    return flags | user("bot") | {"name": "", "description": "", "icon": None, "owner": user("host"), "verify_key": ""}


def message(channel_id, sent):
    empty = {key: [] for key in ("attachments", "embeds", "components", "mentions", "mention_roles")}
    fixed = {"id": snowflake(), "channel_id": channel_id, "author": user("bot"), "type": 0, "edited_timestamp": None}
    return empty | {"flags": 0} | sent | fixed | {"attachments": [], "content": sent.get("content") or ""}


def parts(components):
    for part in components:
        yield part
        yield from parts(part.get("components", ()))


def invocation(command, options):
    """A value that begins with @ is a person."""
    root, *subcommands = command.split()
    people = {name: value[1:] for name, value in options.items() if str(value).startswith("@")}
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": name, "type": kinds[type(v)], "value": v} for name, v in options.items() if name not in people]
    given += [{"name": name, "type": 6, "value": id_of(person)} for name, person in people.items()]
    for name in subcommands:
        given = [{"name": name, "type": 1, "options": given}]
    resolved = {"users": {id_of(person): user(person) for person in people.values()}}
    return {"id": id_of(root), "name": root, "type": 1, "options": given, "resolved": resolved}


def interaction(who, place, data, *, installed, rights, pressed=None):
    identity, guild_id = snowflake(), id_of(server_of(place))
    return {
        "id": identity,
        "application_id": id_of("bot"),
        "type": 3 if pressed else 2,
        "token": f"interaction-token-{identity}",
        "version": 1,
        "data": data,
        "guild_id": guild_id,
        "channel": channel(place),
        "member": member(who),
        "app_permissions": str(rights.value),
        "attachment_size_limit": FILE_LIMIT,
        "authorizing_integration_owners": {"0": guild_id} if installed else {"1": id_of(who)},
    } | ({"message": pressed} if pressed else {})
