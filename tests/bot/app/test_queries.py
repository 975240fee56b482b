from bot.app.queries import PAGE_LINES, pages
from bot.replies.markup import bold


def test_pages_are_measured_as_they_will_be_sent():
    assert pages(["abcd"] * 4, room=10) == [["abcd"] * 2] * 2
    assert pages(["****", bold("abcd")], room=10) == [["****"], [bold("abcd")]]


def test_a_page_is_never_longer_than_a_screen():
    assert list(map(len, pages(["a"] * (PAGE_LINES + 1), room=2000))) == [PAGE_LINES, 1]
