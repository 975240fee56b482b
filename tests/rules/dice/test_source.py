import hmac
from collections import Counter

from rules.dice.source import SeededDice

DICE = SeededDice(b"public", b"secret", "1453")


def test_a_face_follows_the_published_scheme():
    digest = hmac.digest(b"public", b"1453:attack:1:1000:2:0", "sha256")
    assert DICE.faces("attack", 1000, (0, 2), secret=False)[1] == int.from_bytes(digest[:8], "big") % 1000 + 1


def test_a_reroll_changes_only_its_own_die():
    before, after = (DICE.faces("roll", 1000, (0, times, 0), secret=False) for times in (0, 1))
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_the_public_seed_says_nothing_of_hidden_dice():
    other = SeededDice(b"another", b"secret", "1453")
    assert DICE.faces("roll", 1000, (0,) * 5, secret=True) == other.faces("roll", 1000, (0,) * 5, secret=True)
    assert DICE.faces("roll", 1000, (0,) * 5, secret=True) != DICE.faces("roll", 1000, (0,) * 5, secret=False)


def test_faces_are_even():
    counts = Counter(DICE.faces("roll", 6, (0,) * 6000, secret=False))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # one chance in a thousand, at five degrees of freedom
