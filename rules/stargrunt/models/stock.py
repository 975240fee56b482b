"""Ready-made squads and vehicles, in every quality."""

from typing import get_args

import data
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Quality, Unit

STOCK = data.load("stargrunt_stock")


def profiles() -> list[Unit]:
    kinds: dict[str, type[Unit]] = {"squads": Squad, "afvs": Afv}
    return [
        kind.model_validate(values | {"name": f"{quality} {name}", "quality": quality})
        for section, kind in kinds.items()
        for name, values in STOCK[section].items()
        for quality in get_args(Quality)
    ]
