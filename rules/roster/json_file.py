"""Characters that other tools have saved as JSON: one, or a list of them."""

import json
from collections.abc import Iterator
from dataclasses import replace

from rules.engine.interfaces.ruleset import rulesets
from rules.engine.models.house_rules import HouseRules
from rules.roster.rows import BadRoster, Place, RosterRow


def read(text: str, rules: HouseRules) -> Iterator[RosterRow]:
    try:
        document = json.loads(text)
    except RecursionError:
        raise BadRoster.at("The file", "Its lists or objects are nested too deeply.") from None
    except ValueError as error:
        raise BadRoster.at("The file", f"It isn't valid JSON ({str(error)[:100]}). Export it again.") from None
    for number, each in enumerate(document if isinstance(document, list) else [document], start=1):
        place = Place(f"Character {number}", "value")
        with place.blaming("equipment"):
            found = next(filter(None, (ruleset.read_foreign(rules, each) for ruleset in rulesets())), None)
        if found is None:
            tools = "the Heavy Gear Character Builder, or Foundry's hg2e"
            raise BadRoster.at(place.row, f"It has no attributes. I read JSON from {tools}.")
        yield replace(RosterRow.of(place, found[0].items()), remarks=tuple(found[1]))
