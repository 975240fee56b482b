"""A game that version 0.1.0 left in mid-round carries on from the buttons that it posted.

The JSON file holds each line that was played, with the ids of the buttons under its reply.
"""

import json
from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest

from bot.app.caller import Caller
from bot.app.controls.ids import read_press
from bot.app.dispatch import serve
from bot.practice.table import PracticeTable
from bot.replies.markup import plain
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.consent import AnswerConsent, Consent
from rules.engine.pieces.stock import NewPieceMeant
from rules.heavy_gear.movement.move import MoveCommand
from tests.upgrades.databases import finish_and_verify, unpacked

pytestmark = pytest.mark.usefixtures("repeatable", "no_waiting")

FOLDER = Path(__file__).parent
POSTED = json.loads((FOLDER / "0.1.0-waiting.json").read_text(encoding="utf-8"))


class OldGame:
    def __init__(self, service):
        self.service, self._ids = service, count(1)
        self.table_id = self._button("/roll", "Re-roll a die").table_id

    async def press(self, who, line, label):
        return await self.send(who, self._button(line, label).request)

    async def send(self, who, request):
        time = (await self.service.stored(self.table_id)).active + timedelta(minutes=1)
        actor = Actor(id=POSTED["people"][who], name=who.title())
        [card] = await serve(self.service, Caller(str(next(self._ids)), self.table_id, None, actor, time, 1), request)
        return card

    async def piece(self, name):
        return next(p for p in (await self.service.table(self.table_id)).pieces.values() if p.name == name)

    async def chips(self, who):
        return (await self.service.table(self.table_id)).seat(POSTED["people"][who]).chips

    def _button(self, line, label):
        return read_press(next(ids[label] for typed, ids in POSTED["buttons"].items() if line in typed), ())


@pytest.fixture
async def old(tmp_path):
    with unpacked(FOLDER / "0.1.0-waiting.db.gz", tmp_path / "old.db"):
        pass
    async with PracticeTable.open(tmp_path / "old.db") as club:
        yield OldGame(club.bot.service)


async def test_the_agreement_and_the_defence_carry_on_and_the_log_verifies(old, tmp_path):
    [consent] = (await old.service.table(old.table_id)).waiting(Consent)
    await old.send("bob", AnswerConsent(id=consent, agree=True))
    assert (await old.piece("Hunter 1")).armor == 20

    assert "−3 stationary" in plain((await old.press("bob", "attacker:Hunter 1", "Defend")).text)
    assert (await old.piece("Hunter 1")).weapons[0].ammo == 59
    await finish_and_verify(old.service, old.table_id, tmp_path / "log.jsonl")


async def test_a_defence_that_is_answered_first_is_rolled_as_it_was_declared(old):
    card = await old.press("bob", "attacker:Hunter 1", "Defend at +2, for a point")
    assert "−3 stationary, +2 command point" in plain(card.text)


async def test_a_story_request_is_still_refunded(old):
    await old.press("ann", "use:story", "Decline")
    assert await old.chips("bob") == 1


async def test_a_button_that_is_no_longer_known_says_what_to_do(old):
    with pytest.raises(Refusal, match="Give the command again"):
        await old.press("ann", "/roll", "Again")


async def test_a_force_that_was_added_before_the_upgrade_is_safe_from_a_guessed_name(old):
    card = await old.send("bob", MoveCommand(piece="Cheetah", hexes=1))
    assert card.text == str(NewPieceMeant("Cheetah"))
