from bot.replies.card import MESSAGE_LIMIT, Card, CardButton, CardFile, Menu
from bot.replies.markup import who
from bot.replies.message import compose
from rules.actions.session import CarryOn
from rules.core.people import Person

ANN, BOB = Person(id="1", name="Ann"), Person(id="2", name="Bob")


def test_a_message_may_ping_only_the_awaited_person():
    card = Card([f"{who(ANN)} fires at {who(BOB)}"])
    assert compose(card, "7").fields["allowed_mentions"] == {"parse": [], "users": []}
    awaiting = compose(card.but(ping=BOB.id), "7").fields
    assert awaiting["allowed_mentions"] == {"parse": [], "users": ["2"]}
    assert awaiting["content"] == "Ann fires at <@2>"


def test_an_empty_card_as_an_edit_keeps_the_words_and_takes_the_controls():
    fields = compose(Card(), "7").fields
    assert "content" not in fields
    assert fields["components"] == []


def test_a_menu_has_a_row_to_itself_and_buttons_go_five_to_a_row():
    controls = [
        *(CardButton(str(number), CarryOn()) for number in range(6)),
        Menu("Which", CarryOn(), "say", {"a": "A"}),
    ]
    rows = compose(Card(["Choose"], controls), "7").fields["components"]
    assert [len(row["components"]) for row in rows] == [1, 5, 1]


def test_what_overflows_is_attached_after_the_cards_own_files():
    lines = ["x" * 99] * 30
    fields, files = compose(Card(lines, files=[CardFile("odds.png", b"a chart")]), "7")
    assert len(fields["content"]) <= MESSAGE_LIMIT
    assert fields["attachments"] == [{"id": "0", "filename": "odds.png"}, {"id": "1", "filename": "reply.txt"}]
    assert [file.content for file in files] == [b"a chart", "\n".join(lines).encode()]
