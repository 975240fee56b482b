"""Ready-made units, in every quality."""

from collections.abc import Iterable
from typing import get_args

import data
from rules.stargrunt.models.unit import Quality, Unit

STOCK = data.load("stargrunt_stock")


def profiles(kinds: Iterable[type[Unit]]) -> list[Unit]:
    """Each kind's are in the file's table of that name, in the plural."""
    return [
        kind.model_validate(values | {"name": f"{quality} {name}", "quality": quality})
        for kind in kinds
        for name, values in STOCK[f"{kind.kind_name()}s"].items()
        for quality in get_args(Quality)
    ]
