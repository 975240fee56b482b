"""Each route by which a card reaches Discord, with a command that makes whichever card a test asks for."""

import asyncio

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.app.controls.ids import custom_id
from bot.app.queries import Operation
from bot.interactions import responder
from bot.interactions.reach import is_guest
from bot.practice.reply import controls, text_of
from bot.replies.card import Card, CardButton, Form, FormField, Picture
from cogs.shared.options import Interaction, play
from rules.engine.request import tagged_requests
from tests.loopback import payloads
from tests.support.channels import fail, messages

FIELDS = [
    FormField("Name", "name", required=True),
    FormField("Orders", "orders", "Hold", many=True),
    FormField("Pace", "pace", "walk", options={"walk": "Walking", "run": "Running"}),
]


class Conjure(Operation):
    """`wish` has any of: private, edits, picture, form, slow, many, details, pings. `then` is its buttons' wish."""

    wish: str = ""
    then: str = ""
    name: str = ""
    orders: tuple[str, ...] = ()
    pace: str = ""

    async def serve(self, service, caller):
        if "slow" in self.wish:
            await asyncio.sleep(2 * responder.PATIENCE)
        if "form" in self.wish:
            return [Card(form=Form("Muster", Conjure(then=self.then), FIELDS))]
        step = Conjure(wish=self.then)
        card = Card(
            headline=f"{self.name}, {self.pace}: {' + '.join(self.orders)}" if self.name else f"A {self.wish} card",
            controls=[CardButton("Once", step, once=True), CardButton("Often", step)],
            picture=Picture("map.png", self.wish.encode(), "A map") if "picture" in self.wish else None,
            private="private" in self.wish,
            edits="edits" in self.wish,
        )
        if "details" in self.wish:
            card = card.but(controls=[*card.controls, CardButton("Details", Conjure(wish="private"))])
        if "pings" in self.wish:
            card = card.but(pings=[caller.actor.id])
        if "many" in self.wish:  # `then` says how many
            return [card.but(headline=f"Card {number + 1}") for number in range(int(self.then))]
        return [card]


class Conjuring(commands.Cog):
    @app_commands.command()
    async def conjure(self, interaction: Interaction, wish: str, then: str = "") -> None:
        """Make a card"""
        await play(interaction, Conjure(wish=wish, then=then))


@pytest.fixture
async def table(club, monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE", 0.25)
    # Tagged only for the while, as other tests go through every tagged request.
    monkeypatch.setattr(Conjure, "tag", "Conjure", raising=False)
    monkeypatch.setattr("rules.engine.request._KINDS", {**tagged_requests(), "Conjure": Conjure})
    await club.bot.add_cog(Conjuring())
    await club.bot.tree.sync()
    return club


def seen(table):
    """What Ann sees in the channel: each message's text, and whether it is for her alone."""
    posts = table.env.backend.messages[table.channel("table").id].values()
    return [(text_of(post).removeprefix("### "), post.is_ephemeral) for post in posts]


@pytest.mark.parametrize("padding", ["", "x" * 100], ids=["in its id", "too long for an id"])
async def test_a_form_is_answered_after_a_restart_with_what_was_typed_or_preset(table, padding, monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE", 60)  # a long request is saved first, on a disk of any speed
    opened = await table.slash("ann", "conjure", wish="form", then=padding)
    assert (list(opened.form), opened.messages) == (["Name", "Orders", "Pace"], [])
    await table.restart()
    assert (await table.play("ann: {Name: Vale}")).text == "### Vale, walk: Hold"


async def test_a_forms_text_is_cleaned_and_stays_text(table):
    await table.play("ann: /conjure wish:plain then:form\n[Often]")
    reply = await table.submit("ann", {"name": "*Vale*", "orders": "\x01Hold\n @everyone  fire", "pace": "run"})
    assert reply.text == "### \\*Vale\\*, run: Hold + @\u200beveryone fire"


async def test_a_form_that_is_too_late_to_open_says_so(table):
    reply = await table.play("ann: /conjure wish:slow form")
    assert (reply.private, "too slow to open that form" in reply.text) == (True, True)


@pytest.mark.parametrize("then", ["plain", "slow"])
async def test_a_used_public_card_keeps_its_words_and_picture_and_loses_its_controls(table, then):
    await table.play(f"ann: /conjure wish:picture then:{then}\n[Once]")
    used, _ = messages(table)
    assert seen(table) == [("A picture card", False), (f"A {then} card", False)]
    assert (list(controls(used)), len(used.attachments), "A map" in str(used.components)) == ([], 1, True)
    assert used.components[0].get("accent_color") is None


@pytest.mark.parametrize("then", ["plain", "private", "slow", "slow private"])
async def test_a_used_private_card_leaves_only_the_result(table, then):
    await table.play(f"ann: /conjure wish:private then:{then}\n[Once]")
    assert seen(table) == [(f"A {then} card", "private" in then)]


@pytest.mark.parametrize("wish", ["details", "details pings"])
async def test_a_used_public_card_keeps_its_details(table, wish):
    await table.play(f"ann: /conjure wish:{wish} then:plain\n[Once]")
    assert [label for label, _ in controls(messages(table)[0])] == ["Details"]


async def test_a_slow_public_card_leaves_no_placeholder(table):
    await table.play("ann: /conjure wish:slow")
    assert seen(table) == [("A slow card", False)]


async def test_a_slow_private_card_is_edited_into_the_placeholder(table):
    reply = await table.play("ann: /conjure wish:slow private picture")
    assert (seen(table), list(reply.files)) == ([("A slow private picture card", True)], ["map.png"])
    assert table.env.http_requests[-1].path.endswith("/messages/@original")


@pytest.mark.parametrize("then", ["edits picture", "slow edits picture"])
async def test_an_edit_replaces_the_picture(table, then):
    reply = await table.play(f"ann: /conjure wish:picture then:{then}\n[Often]")
    [edited] = messages(table)
    assert (len(edited.attachments), reply.files) == (1, {"map.png": then.encode()})


async def test_a_follow_up_that_is_refused_for_its_files_arrives_in_two_parts(table):
    await table.play("ann: /conjure wish:plain then:picture")
    fail(table, ("POST", "/webhooks/*"), 400, 50035, times=1)
    reply = await table.play("[Once]")
    assert (reply.texts[1:], reply.files) == (["### A picture card", ""], {"map.png": b"picture"})


@pytest.mark.parametrize(
    ("once", "wish", "left"), [(True, "plain", ("Old words", 0)), (False, "edits", ("### A edits card", 2))]
)
async def test_a_plain_message_of_the_first_release_can_be_used_up_or_edited(table, once, wish, left):
    channel = table.channel("table")
    control = CardButton("", Conjure(wish=wish), once=once)
    button = discord.ui.Button(label="Old", custom_id=custom_id(str(channel.id), control))
    posted = await table.bot.get_channel(channel.id).send("Old words", view=discord.ui.View().add_item(button))
    await table.person("ann").click(posted, label="Old")
    old = messages(table)[0]
    assert (text_of(old), len(list(controls(old)))) == left


@pytest.mark.parametrize(("count", "cut"), [(6, False), (9, True)])
async def test_an_app_that_only_its_user_has_installed_keeps_its_fifth_follow_up_for_the_last_card(
    table, monkeypatch, count, cut
):
    monkeypatch.setattr(responder, "is_guest", lambda interaction: True)
    reply = await table.slash("ann", "conjure", wish="many", then=str(count))
    assert [text.split()[2] for text in reply.texts] == ["1", "2", "3", "4", "5", str(count)]
    assert ("/log show have the rest" in reply.texts[-1]) == cut


@pytest.mark.parametrize(
    ("owners", "guest"),
    [({"1": "bob"}, True), ({"1": "ann"}, True), ({"0": "elsewhere", "1": "ann"}, False)],
    ids=["his own app", "somebody else's", "the server's too"],
)
async def test_whoever_presses_a_button_of_somebodys_own_app_finds_a_guest(club, owners, guest):
    event = payloads.interaction("bob", "elsewhere:games", {}, installed=False, rights=discord.Permissions())
    event["authorizing_integration_owners"] = {kind: payloads.id_of(name) for kind, name in owners.items()}
    assert is_guest(discord.Interaction(data=event, state=club.bot._connection)) == guest
