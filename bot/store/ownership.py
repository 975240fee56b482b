"""Which Discord application the database belongs to.

Under another's token the bot is in none of the old servers, and would delete their tables as abandoned.
"""

from bot.store import key_values
from bot.store.database import Database, Unusable

_KEY = "application"


async def claim(database: Database, application_id: int, *, adopt: bool) -> None:
    """Record the application as the owner. If that is another, refuse, unless the host has said to `adopt` it."""
    owners = (await key_values.recall(database, _KEY) or "").split()
    if owners and str(application_id) not in owners and not adopt:
        raise Unusable(
            f"This database belongs to Discord application {' or '.join(owners)}, and DISCORD_TOKEN is for "
            f"{application_id}. Check the token and ADJUTANT_DB. To move the database to the new application, set "
            f"ADJUTANT_APPLICATION={application_id} and invite it to every server within 30 days, after which the "
            "tables of any server that it isn't in are deleted."
        )
    if owners != [str(application_id)]:
        await key_values.remember(database, _KEY, str(application_id))
