import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.replies.card import Card, CardFile
from bot.replies.fitting import clipped, cut, file_cards
from bot.replies.markup import bold, markdown

lines = st.lists(st.text("a*#@1. ", max_size=80) | st.text("a*", max_size=80).map(bold), max_size=6)


@given(lines, st.integers(20, 200))
@example(["*" * 80], 20)
def test_clipped_lines_fit_their_room_once_escaped(lines, room):
    assert len(markdown("\n".join(clipped(lines, room, "More.")))) < room


def test_whole_lines_are_kept_while_they_fit():
    assert clipped(["a" * 9] * 3, 30, "More.") == ["a" * 9] * 3
    assert markdown("\n".join(clipped(["a" * 9] * 3, 29, "More."))) == "aaaaaaaaa\naaaaaaaaa\n-# More."


@pytest.mark.parametrize(("mebibytes", "count", "runs"), [(10, 5, [2, 2, 1]), (0, 12, [9, 3]), (1, 2, [2])])
def test_files_share_a_message_up_to_25_mebibytes_and_leave_its_picture_a_place(mebibytes, count, runs):
    files = [CardFile(f"{number}.gz", bytes(mebibytes << 20)) for number in range(count)]
    cards = file_cards(Card(headline="Log", private=True), files)
    assert [len(card.files) for card in cards] == runs
    assert [file.name for card in cards if card.private for file in card.files] == [file.name for file in files]


@pytest.mark.parametrize(
    ("text", "shown"), [("you hit 40%", "you hit 40%"), ("LAC, range 120", "LAC, range…"), ("x" * 13, "x" * 11 + "…")]
)
def test_a_label_that_is_too_long_loses_whole_words_and_says_so(text, shown):
    assert cut(text, 12) == shown
