"""The scenarios that come with Adjutant: one for each file in data/scenarios."""

from functools import cache
from typing import Any

import data
from rules.battles import scenario_file, skirmish
from rules.battles.scenario import Scenario
from rules.core.refusals import Refusal
from rules.core.text import fold, listed, pick
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.map.names import excerpt


def summaries() -> dict[str, str]:
    """Each one's line for a menu, by name, in the menu's order."""
    return {name: document["menu"]["line"] for name, document in _documents().items()}


def sized() -> list[str]:
    """Those whose map is made to suit any points."""
    return [name for name, document in _documents().items() if "generated" in document]


def stock_scenario(
    typed: str, seed: str, points: int | None = None, rules: HouseRules = STOCK_RULES, over: HouseRules = STOCK_RULES
) -> Scenario:
    """The one that `typed` names. `points` is what each side brings, where the map is generated to suit."""
    name = stock_name(typed)
    document = {key: value for key, value in _documents()[name].items() if key not in ("format", "version")}
    if recipe := document.pop("generated", None):
        document |= skirmish.generated(recipe, document["forces"], seed, points)
    elif points is not None:
        raise Refusal(f"The forces of {name} are fixed. Leave out points, or play {listed(sized(), 'or')}.")
    return scenario_file.read_table(document, seed, rules, over)


def stock_name(typed: str) -> str:
    """The one that is meant: by the start of its name, or else by any part of its name or title that only it has."""
    wanted = _letters(typed)
    found = [name for name in _documents() if _letters(name).startswith(wanted)] or [
        name for name, document in _documents().items() if wanted in _letters(f"{name}/{document['name']}")
    ]
    return found[0] if len(found) == 1 else pick(excerpt(typed), _documents(), "stock scenario")


def _letters(text: str) -> str:
    return fold(text).replace(" ", "")


@cache
def _documents() -> dict[str, dict[str, Any]]:
    found = {path.stem: data.load(f"scenarios/{path.stem}") for path in (data.FOLDER / "scenarios").glob("*.toml")}
    return dict(sorted(found.items(), key=lambda item: (item[1]["menu"]["order"], item[0])))
