"""The people at a table."""

from typing import TypeAlias

from rules.core.model import FrozenModel

UserId: TypeAlias = str


class Person(FrozenModel):
    """A user, by id and display name."""

    id: UserId
    name: str


class Actor(Person):
    """Whoever gave the command."""

    manager: bool = False  # has Manage Channels here
    seconded_by: Person | None = None  # who agreed to this request, at a table with no GM
    automatic: bool = False  # the bot takes this step for them, or as the referee


ADJUTANT = Actor(id="adjutant", name="Adjutant", automatic=True)
