"""/record."""

import discord

from tests.support.leagues import Season


async def duel(club, where="table", **options):
    await club.slash("ann", "battle start", where=where, scenario="duel", opponent="bob", **options)
    await club.play("bob: [Accept]")
    return Season(club)


async def test_a_game_that_people_finish_is_counted_rated_and_replayed_elsewhere(club):
    await (await duel(club, "arena")).confirm("bob", "battle concede", "arena")
    record = await club.play("eve: /record player:ann")
    assert record.private and "1 won, 0 drawn, 0 lost\nRating **1,658**" in record.text and "Beat Bob" in record.text
    replay = await club.play("eve: [Replay…] Beat Bob")
    assert replay.private and list(replay.files) == ["replay.gif"]
    assert "0 won, 0 drawn, 1 lost\nRating **1,342**" in (await club.play("bob: /record")).text
    assert "belongs to a server" in (await club.slash("bob", "record", where="dm")).text


async def test_a_game_in_a_channel_that_the_caller_cannot_read_is_only_counted(club):
    await (await duel(club, "arena")).confirm("bob", "battle concede", "arena")
    await club.play("eve: /record player:ann")
    arena = club.bot.get_channel(club.channel("arena").id)
    await arena.set_permissions(arena.guild.default_role, overwrite=discord.PermissionOverwrite(view_channel=False))
    assert "can't read" in (await club.play("eve: [Replay…] Beat Bob")).text
    record = await club.play("eve: /record player:ann")
    assert "1 won" in record.text and "Bob" not in record.text and not record.controls


async def test_a_game_in_which_the_rookie_or_the_computer_played_is_counted_but_not_rated(club):
    season = await duel(club, clock="1h")
    await club.wait(4.5 * 3600)
    await season.confirm("bob", "battle concede")
    await duel(club)
    await season.confirm("bob", "battle computer", side="South")
    await season.confirm("ann", "battle concede")
    assert "1 won, 0 drawn, 1 lost\nNo rating yet" in (await club.play("bob: /record")).text


async def test_a_game_that_is_called_off_or_purged_is_not_counted(club):
    await (await duel(club)).confirm("admin", "battle end")
    season = await duel(club, "arena")
    await season.confirm("bob", "battle concede", "arena")
    await season.confirm("admin", "privacy purge", "arena")
    assert "No battle finished yet" in (await club.play("ann: /record")).text
