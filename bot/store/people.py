"""Each person's own choices: how they are called, and until when they are away."""

from bot.choices import Choices, Notify
from bot.store.database import Database, Statement
from rules.core.people import UserId


async def load(database: Database, user: UserId) -> Choices:
    rows = await database.read("SELECT notify, warned, away_until FROM people WHERE user = ?", user)
    return next((Choices(notify, bool(warned), away_until) for notify, warned, away_until in rows), Choices())


def save_notify(user: UserId, notify: Notify) -> Statement:
    query = "INSERT INTO people (user, notify) VALUES (?, ?) ON CONFLICT (user) DO UPDATE SET notify = ?2, warned = 0"
    return Statement(query, (user, notify))


def save_away(user: UserId, until: float | None) -> Statement:
    query = "INSERT INTO people (user, away_until) VALUES (?, ?) ON CONFLICT (user) DO UPDATE SET away_until = ?2"
    return Statement(query, (user, until))


def note_warned(user: UserId) -> Statement:
    return Statement("UPDATE people SET warned = 1 WHERE user = ?", (user,))


def drop(user: UserId) -> Statement:
    return Statement("DELETE FROM people WHERE user = ?", (user,))
