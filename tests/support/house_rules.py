"""Shows that no key of the rules file is dead."""

from fnmatch import fnmatchcase
from functools import cache

from pydantic import ValidationError

from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.house_rules.keys import stock_keys


def changed(**changes):
    """House rules with those keys changed. Two underscores stand for a dot."""
    return HouseRules(changes={key.replace("__", "."): value for key, value in changes.items()})


def other_rules(section, key):
    """The stock rules with that key alone changed, to each of a few values that it can take."""
    keys = stock_keys(section)
    stock = keys[key]
    if isinstance(stock, bool):
        values = [not stock]
    elif isinstance(stock, str):
        values = [*dict.fromkeys(value for value in keys.values() if isinstance(value, str)), "long", 1, 4]
    else:
        values = [stock + step for step in (1, -1, 2, -2)] + [stock * 2, type(stock)(stock / 2)]
    for value in values:
        rules = HouseRules(changes={key: value})
        try:
            rules.section(section)
        except ValidationError:
            continue
        if value != stock:
            yield rules


@cache
def _under_stock_rules(probe, *starred):
    found = probe(STOCK_RULES, *starred)
    assert probe(STOCK_RULES, *starred) == found, f"{probe.__name__} isn't repeatable for {starred}"
    return found


class Probes:
    """Scripted plays, each for the keys that match its pattern.

    A probe takes the house rules and the parts of the key that its stars stand for, and returns what came of the play.
    """

    def __init__(self, section):
        self.section = section
        self._probes = {}

    def __call__(self, *patterns):
        def register(probe):
            self._probes |= {f"{self.section.title}.{pattern}": probe for pattern in patterns}
            return probe

        return register

    def is_alive(self, key):
        parts = key.split(".")
        for pattern, probe in self._probes.items():
            wanted = pattern.split(".")
            if len(wanted) == len(parts) and all(map(fnmatchcase, parts, wanted)):
                starred = [part for part, want in zip(parts, wanted, strict=True) if want == "*"]
                stock = _under_stock_rules(probe, *starred)
                return any(probe(rules, *starred) != stock for rules in other_rules(self.section, key))
        return False

    def dead_keys(self):
        return [key for key in stock_keys(self.section) if not self.is_alive(key)]
