from hypothesis import example, given
from hypothesis import strategies as st

from bot.replies.fitting import clipped
from bot.replies.markup import bold, markdown

lines = st.lists(st.text("a*#@1. ", max_size=80) | st.text("a*", max_size=80).map(bold), max_size=6)


@given(lines, st.integers(20, 200))
@example(["*" * 80], 20)
def test_clipped_lines_fit_their_room_once_escaped(lines, room):
    assert len(markdown("\n".join(clipped(lines, room, "More.")))) < room


def test_whole_lines_are_kept_while_they_fit():
    assert clipped(["a" * 9] * 3, 30, "More.") == ["a" * 9] * 3
    assert markdown("\n".join(clipped(["a" * 9] * 3, 29, "More."))) == "aaaaaaaaa\naaaaaaaaa\n-# More."
