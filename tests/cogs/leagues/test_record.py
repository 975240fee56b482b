"""/record."""

from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.store import servers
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


async def test_somebody_who_joins_a_side_late_gets_no_rating_by_it(club):
    season = await duel(club)
    await club.play("cat: /battle take side:North\nann: [Agree]")
    await season.confirm("bob", "battle concede")
    assert "1 won, 0 drawn, 0 lost\nNo rating yet" in (await club.play("cat: /record")).text


async def test_a_team_that_begins_together_is_rated(club):
    await club.play("ann: /battle start scenario:duel\ncat: /battle take side:North\nann: [Agree]\nbob: [Join]")
    await Season(club).confirm("bob", "battle concede")
    assert "1 won, 0 drawn, 0 lost\nRating" in (await club.play("cat: /record")).text


async def test_nobody_beats_themselves(club):
    await club.play("ann: /battle start scenario:duel")
    await Season(club).confirm("ann", "battle computer", side="North")
    await club.play("ann: /battle take side:South")
    await Season(club).confirm("ann", "battle concede")
    assert "No battle finished yet" in (await club.play("ann: /record")).text


async def test_nobody_is_given_a_loss_by_being_assigned_a_piece(club):
    await club.play("ann: /battle start scenario:duel computer:rookie\nann: /assign piece:Hunter player:eve")
    assert (await club.state()).battle.side_of(club.id("eve")) == "North"
    await Season(club).confirm("ann", "battle concede")
    assert "No battle finished yet" in (await club.play("eve: /record")).text
    assert "0 won, 0 drawn, 1 lost" in (await club.play("ann: /record")).text


@pytest.mark.parametrize(("line", "counts"), [("/roll dice:2", False), ("/orders initiative:level", True)])
async def test_a_battle_that_a_gm_starts_for_somebody_counts_only_if_they_play(club, line, counts):
    await club.play(f"gm: /battle start scenario:duel player:eve opponent:bob\nbob: [Accept]\neve: {line}")
    await Season(club).confirm("bob", "battle concede")
    for who in ("eve", "bob"):
        assert ("from 1 game" if counts else "No battle finished yet") in (await club.play(f"{who}: /record")).text


async def test_a_loser_cant_purge_the_result_by_becoming_gm(club):
    season = await duel(club)
    await season.confirm("bob", "battle concede")
    await club.play("bob: /session end\nbob: /session start role:gm")
    assert "has deleted this table" in (await season.confirm("bob", "privacy purge")).text
    assert "0 won, 0 drawn, 1 lost\nRating" in (await club.play("bob: /record")).text


@pytest.mark.parametrize("over", [True, False])
async def test_nor_by_having_manage_channels(club, over):
    await club.play("ann: /battle start scenario:duel opponent:admin\nadmin: [Accept]")
    if over:
        await Season(club).confirm("admin", "battle concede")
    await Season(club).confirm("admin", "privacy purge")
    assert "0 won, 0 drawn, 1 lost\nRating" in (await club.play("admin: /record")).text


async def test_a_result_that_outlasts_its_table_goes_with_its_server(club):
    season = await duel(club)
    await season.confirm("bob", "battle concede")
    await club.play("bob: /session end\nbob: /session start role:gm")
    await season.confirm("bob", "privacy purge")
    database, left = club.bot.service.database, datetime(2020, 1, 1, tzinfo=UTC)
    [(guild,)] = await database.read("SELECT guild FROM results")
    await database.write([servers.departed(guild, left), *servers.drop_departed(left + timedelta(days=1))])
    assert await database.read("SELECT guild FROM results") == []
