from bot.practice.reply import parts
from bot.replies.card import MESSAGE_LIMIT, Accent, Card, CardButton, CardFile, Menu, Picture
from bot.replies.markup import plain, who
from bot.replies.message import compose
from rules.actions.session import CarryOn
from rules.core.people import Person

ANN, BOB = Person(id="1", name="Ann"), Person(id="2", name="Bob")
ROW, BUTTON, TEXT, GALLERY, FILE, DIVIDER, CONTAINER = 1, 2, 10, 12, 13, 14, 17
MAP = Picture("map.jpg", b"pixels", "Two Gears by a ford")


def laid_out(card):
    return list(parts(compose(card, "7").view.to_components()))


def texts(card):
    return [part["content"] for part in laid_out(card) if part["type"] == TEXT]


async def test_one_container_holds_the_headline_the_changes_the_picture_the_working_and_the_next_steps():
    card = Card(
        headline="Hit",
        lines=["Armor 14", "", "Jäger 1"],
        picture=MAP,
        working=["Attack 5", "Defence 3"],
        controls=[CardButton("Again", CarryOn())],
        accent=Accent.HARM,
    )
    container, *inside = laid_out(card)
    assert (container["type"], container["accent_color"]) == (CONTAINER, Accent.HARM.value)
    assert [part["type"] for part in inside] == [TEXT, DIVIDER, TEXT, GALLERY, TEXT, ROW, BUTTON]
    assert texts(card) == ["### Hit\nArmor 14", "Jäger 1", "-# Attack 5\n-# Defence 3"]
    [shown] = inside[3]["items"]
    assert (shown["media"]["url"], shown["description"]) == ("attachment://map.jpg", "Two Gears by a ford")


def test_the_logged_text_has_the_words_in_reading_order_and_no_layout():
    hit = Card(headline="Hit", lines=["Armor 14"], working=["Attack 5"], picture=MAP)
    card = hit.followed_by([Card(headline="Revealed", working=["Range assumed"])])
    assert plain(card.text) == "Hit\nArmor 14\nRevealed\nAttack 5\nRange assumed"


async def test_a_divider_parts_the_result_from_its_working():
    assert [part["type"] for part in laid_out(Card(headline="Hit", working=["5"]))] == [CONTAINER, TEXT, DIVIDER, TEXT]


def test_a_plain_card_takes_the_accent_of_what_followed_and_any_other_keeps_its_own():
    followed = [Card(["Moved"]), Card(["Wounded"], accent=Accent.HARM), Card(["Saved"], accent=Accent.SUCCESS)]
    assert Card().followed_by(followed).accent is Accent.HARM
    assert Card(accent=Accent.FAILURE).followed_by(followed).accent is Accent.FAILURE


async def test_a_headline_is_escaped_like_any_text():
    assert texts(Card(headline="*@everyone* hits")) == ["### \\*@\u200beveryone\\* hits"]


async def test_a_message_may_ping_only_the_awaited_person():
    card = Card([f"{who(ANN)} fires at {who(BOB)}"])
    assert compose(card, "7").allowed_mentions.to_dict() == {"parse": [], "users": []}
    assert compose(card.but(pings=[BOB.id]), "7").allowed_mentions.to_dict() == {"parse": [], "users": [2]}
    assert compose(card.but(pings=[BOB.id]), "7").content == "Ann fires at <@2>"


async def test_a_menu_has_a_row_to_itself_and_buttons_go_five_to_a_row():
    buttons = [CardButton(str(number), CarryOn()) for number in range(6)]
    card = Card(["Choose"], [*buttons, Menu("Which", CarryOn(), "say", {"a": "A"})])
    assert [len(part["components"]) for part in laid_out(card) if part["type"] == ROW] == [1, 5, 1]


async def test_dividers_give_way_before_controls_or_words_do():
    lines = [line for number in range(30) for line in (f"Side {number}", "")]
    card = Card(lines, [CardButton(str(number), CarryOn()) for number in range(25)], working=["Small"], picture=MAP)
    assert len(laid_out(card)) <= 40
    assert sum(part["type"] == BUTTON for part in laid_out(card)) == 25
    assert "".join(texts(card)).count("Side") == 30


async def test_what_overflows_is_attached_after_the_cards_own_files():
    card = Card(["x" * 99] * 50, working=["Small"], files=[CardFile("log.md", b"a log")])
    assert len("".join(texts(card))) <= MESSAGE_LIMIT
    shown = [part["file"]["url"] for part in laid_out(card) if part["type"] == FILE]
    assert shown == ["attachment://log.md", "attachment://reply.txt"]
    assert [file.fp.read() for file in compose(card, "7").files] == [b"a log", plain(card.text).encode()]
