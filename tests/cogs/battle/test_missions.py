"""Missions and teams, by slash commands and taps."""

import json

import pytest

from bot.app.privacy import forget
from rules.battles.deployment import Deployment
from rules.engine.turns.waiting import awaited
from tests.support.club_battles import start
from tests.support.missions import EXIT, LATE, RUNNER

SECRETS = {"briefings": '{ South = "Wait for the trucks." }', "support": "{ South = { artillery = 2 } }"}
SURVIVE = 'side = "South"; kind = "survive"; pieces = "Jäger 1"'


async def pass_until(club, done):
    while not done(table := await club.state()):
        await club.play(f"{'ann' if awaited(table)[0].side == 'North' else 'bob'}: /combat next")


def north_acts(table):
    return (awaited(table)[0].side, awaited(table)[0].task) == ("North", "act")


@pytest.mark.parametrize("fog", ["on", "off"])
async def test_a_sides_briefing_support_and_reserves_are_for_it_alone(club, fog):
    said = await start(club, LATE, settings=f'{{ fog = "{fog}" }}', **SECRETS)
    secrets = ["Wait for the trucks.", "2 artillery missions", "In round 3, from the south: Late."]
    for line in ("/battle status", "/turn"):
        own = await club.play(f"bob: {line}")
        assert [secret for secret in secrets if secret not in own.text] == []
    assert "Entry · A9-I9" in (await club.play("bob: /battle status")).text
    lines = ("/battle status", "/turn", "/map show", "/roster list", "/log export format:jsonl")
    said += [await club.play(f"{who}: {line}") for who in ("ann", "eve") for line in lines]
    heard = "".join(
        f"{reply.text} {[it for it in reply.files.values() if 0 not in it]}" for reply in said[:1] + said[2:]
    )
    heard += "".join(str(message.components) for message in said[1].messages if not message.ephemeral)
    assert [word for word in ("trucks", "artillery", "Late", "Entry") if word in heard] == []


async def test_a_piece_leaves_by_a_tap_and_the_score_is_shown_and_logged(club):
    offer, _ = await start(club, RUNNER.replace("I2", "H2"), EXIT, SURVIVE, pieces=["South Jäger I9 N"])
    assert "**North**: get Convoy (1 piece) off the east edge, for 2 points." in offer.text
    assert "**South**: keep Jäger 1 in action, for 1 point." in offer.text
    await pass_until(club, north_acts)
    assert r"score: you \~0, them \~1" in (await club.play("ann: /turn")).text
    await club.play("ann: [Move to…] at the east exit")
    assert r"Score: South \~1, North \~0" in (await club.play("bob: /battle status")).text
    ended = await club.play("ann: [Leave the map]")
    for words in ("North scores 2 points", "North has more points", "2 points · 100%", "**Runner** · left in round 1"):
        assert words in ended.text
    [log] = (await club.play("eve: /log export format:jsonl")).files.values()
    [end] = (entry for entry in map(json.loads, log.splitlines()) if entry.get("command") == "battle end")
    assert end["result"]["score"] == {"North": 2, "South": 1}


async def test_each_teammates_panel_opens_on_their_own_piece_and_they_share_pieces_unasked(club):
    await start(club, 'profile = "Cheetah"; name = "Scout"; side = "North"; hex = "C1"; player = 2')
    await club.play("cy: /battle take side:North\nann: [Agree]")
    await pass_until(club, north_acts)
    assert [(await club.play(f"{who}: /turn")).headline for who in ("ann", "cy")] == ["Hunter 1", "Scout"]
    await club.play("ann: /assign piece:Hunter 1 player:cy\ncy: /assign piece:Scout player:ann")
    assert [(await club.play(f"{who}: /turn")).headline for who in ("ann", "cy")] == ["Scout", "Hunter 1"]
    await club.play("ann: /turn\nann: [Another unit…] Hunter\nann: [Done]")
    table = await club.state()
    assert (table.turns.done[-1], table.battle.corrections) == ((await club.piece("Hunter 1")).id, 0)


async def test_a_gm_starts_a_battle_for_two_others_and_a_player_cant(club):
    await club.play("gm: /battle start scenario:duel player:ann opponent:bob\nbob: [Accept]")
    table = await club.state()
    assert [force.players for force in table.battle.forces.values()] == [(club.id("ann"),), (club.id("bob"),)]
    assert table.gms == [club.id("gm")]
    await club.play("ann: /battle concede\nann: [Concede]")
    assert "Only a GM" in (await club.play("ann: /battle start scenario:duel player:cy opponent:bob")).text


@pytest.mark.parametrize("over", [False, True])
async def test_a_piece_that_has_left_is_exported_and_its_notes_are_forgotten(club, over):
    stays = RUNNER.replace("Runner", "Laggard").replace("I2", "A2")
    await start(club, f'{RUNNER}; notes = "Owes Kit money"', stays, EXIT)
    await pass_until(club, north_acts)
    if "Runner" not in (await club.play("ann: /turn")).headline:
        await club.play("ann: [Another unit…] Runner")
    await club.play("ann: [Leave the map]")
    if over:
        await club.play("bob: /battle concede\n[Concede]")
    [export] = (await club.play("ann: /privacy export")).files.values()
    assert b"Owes Kit money" in export
    await forget(club.bot.service, club.id("ann"))
    assert "Owes Kit money" not in (await club.state()).model_dump_json()


async def undeployed_team(club):
    scout = 'profile = "Cheetah"; name = "Scout"; side = "North"; player = 2'
    await start(club, scout, pieces=["North Hunter", "South Jäger I9 N"], edges='{ North = "N" }')
    await club.play("cy: /battle take side:North\nann: [Agree]")


async def placed(club):
    table = await club.state()
    [deployment] = table.waiting(Deployment).values()
    return [table.pieces[piece].name for piece in deployment.positions]


@pytest.mark.parametrize("order", ["/turn\n[Deploy for me]", "/combat next"])
async def test_a_team_has_deployed_once_each_player_has(club, order):
    await undeployed_team(club)
    await club.play(f"cy: {order}")
    assert await placed(club) == ["Scout"]
    await club.play(f"ann: {order}")
    assert (await club.state()).round == 1


async def test_a_player_whose_own_pieces_are_placed_can_deploy_for_a_teammate(club):
    await undeployed_team(club)
    panel = await club.play("ann: /turn\nann: [Deploy for me]")
    assert "Cy has 1 piece to place" in panel.text and "Deploy for me" not in panel.controls
    await club.play("ann: [Deploy for Cy]")
    assert (await club.state()).round == 1


async def test_after_round_1_a_briefing_is_only_under_forces(club):
    await start(club, **SECRETS)
    await pass_until(club, lambda table: table.round == 2)
    assert "trucks" not in (await club.play("bob: /turn")).text
    assert "Wait for the trucks." in (await club.play("bob: [Forces]")).text
