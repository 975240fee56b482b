"""Warning a table that the bot can't post there unasked."""

from bot.app.caller import Caller, Reach
from rules.core.text import listed

_WARNINGS: dict[Reach, list[str]] = {
    "full": [],
    "replies": [
        "I am here only as your own app. Players who haven't added me can't give commands, and I can't post "
        "reminders or a board. Add Adjutant to the server to change that."
    ],
    "caller": [
        "This channel denies you Use External Apps, so only you see my replies, and prompts for other players reach "
        "nobody. Add Adjutant to the server, or ask for that permission."
    ],
}


def warnings(caller: Caller) -> list[str]:
    """One line that names what to change, or none if the bot can post."""
    if caller.lacks:
        return [f"I can't post reminders or a board here until I am given {listed(caller.lacks)}."]
    return _WARNINGS[caller.reach]
