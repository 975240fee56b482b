from tests.docs.rulings import PAGE, page


def test_the_rulings_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python -m tests.docs.rulings"
