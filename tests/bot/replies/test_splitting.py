import pytest

from bot.practice.reply import parts
from bot.replies.card import Card, CardButton, CardFile, Menu, Picture
from bot.replies.markup import who
from bot.replies.message import compose
from bot.replies.splitting import pieces, without_files
from rules.actions.note import Note
from rules.core.people import Person

BOB = Person(id="2", name="Bob")
MAP = Picture("map.jpg", b"pixels", "A ford")


def controls(menus, buttons):
    return [
        *(Menu(f"Menu {n}", Note(text=f"m{n}"), "text", {"a": "A"}) for n in range(menus)),
        *(CardButton(f"Button {n}", Note(text=f"b{n}")) for n in range(buttons)),
    ]


@pytest.mark.parametrize("pings", [[], ["2"]])
@pytest.mark.parametrize(("menus", "buttons"), [(0, 25), (4, 6), (5, 1), (0, 26), (6, 30), (20, 0), (3, 100)])
async def test_every_control_is_sent_in_a_message_that_discord_takes(menus, buttons, pings):
    files = [CardFile(f"{n}.txt", b"") for n in range(2)]
    card = Card([who(BOB), "", "Two"], controls(menus, buttons), working=["5"], picture=MAP, files=files, pings=pings)
    messages, labels = [compose(piece, "7") for piece in pieces(card)], []
    for message in messages:
        top = message.view.to_components()
        assert len(top) <= 5 and len(list(parts(top))) <= 40
        labels += [part.get("label") or part["placeholder"] for part in parts(top) if "custom_id" in part]
    assert labels == [f"Menu {n}" for n in range(menus)] + [f"Button {n}" for n in range(buttons)]
    assert ["<@2>" in message.content for message in messages if message.allowed_mentions.users] == [True] * len(pings)


async def test_six_rows_are_one_message():
    assert len(pieces(Card(["Panel"], controls(4, 6), working=["5"], picture=MAP))) == 1


async def test_a_call_is_a_plain_message_with_its_button():
    card = Card([f"Over to {who(BOB)}."], controls(0, 1), headline="South to act", working=["Round 2"], pings=["2"])
    [message] = [compose(piece, "7") for piece in pieces(card)]
    assert message.content == "### South to act\nOver to <@2>.\n-# Round 2"
    assert [part["type"] for part in parts(message.view.to_components())] == [1, 2]


async def test_a_call_that_is_too_long_for_that_is_followed_by_a_short_one():
    card = Card([*["x" * 99] * 25, who(BOB)], headline="South to act", pings=["2"], posts=["post"])
    report, call = pieces(card)
    assert (report.lines, report.pings, report.posts) == (card.lines, (), ())
    assert (compose(call, "7").content, call.posts) == ("### South to act\nOver to <@2>.", ["post"])


@pytest.mark.parametrize("count", [1, 39, 60])
async def test_a_card_without_its_files_uploads_nothing_however_long_it_is(count):
    card = Card(["*" * 49] * count, controls(1, 1), headline="Long", working=["y" * 90], picture=MAP)
    message = compose(without_files(card, "No pictures."), "7")
    shown = str(message.view.to_components())
    assert (message.files, "No pictures." in shown, "Button 0" in shown) == ([], True, True)
