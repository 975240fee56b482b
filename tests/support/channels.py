"""Looking at channels, and making Discord misbehave in them."""

from bot.feeds.debouncer import PAUSE
from bot.replies.card import Accent

POSTS, EDITS = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")
SOON = PAUSE + 1


def messages(club, where="table"):
    """What everybody sees there, oldest first."""
    return [m for m in club.env.backend.messages[club.channel(where).id].values() if not m.is_ephemeral]


def accent(reply):
    """The colour of its last card."""
    return Accent(reply.messages[-1].components[0]["accent_color"])


def tries(club, route):
    return sum(r.method == route[0] and r.path.startswith("/channels/") for r in club.env.backend.http_requests)


def fail(club, route, status, code=0, times=None):
    club.env.inject_error(*route, status=status, code=code, times=times)


def mend(club):
    club.env.backend.faults.clear()


async def bring(club, who, rows, where="table"):
    """Import a force from the text of a CSV file."""
    return await club.slash(who, "roster import", where=where, file=("force.csv", rows.encode()))


def public(reply):
    return [text for message, text in zip(reply.messages, reply.texts, strict=True) if not message.ephemeral]
