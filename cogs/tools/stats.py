"""/stats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from discord import app_commands
from discord.ext import commands
from pydantic import Field

from bot.app.caller import Caller
from bot.app.faces import faces_thrown
from bot.app.logs import LogReader
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card
from bot.replies.markup import bold, small, who
from cogs.shared.options import Interaction, Player, play
from cogs.table.log import SessionNumber
from rules.core.people import Person
from rules.core.text import counted, listed
from rules.odds.fairness import PER_FACE, as_uneven, testable

MAX_SIZES = 5  # of die, listed
MAX_FACES = 20  # listed one by one
UNUSUAL, VERY_UNUSUAL = 1 / 20, 1 / 1000


class Stats(commands.Cog):
    """The /stats command."""

    @app_commands.command()
    async def stats(
        self, interaction: Interaction, player: Player | None = None, session: SessionNumber | None = None
    ) -> None:
        """The faces rolled this session, against what fair dice would show

        Args:
            player: Only this person's dice
            session: An earlier session's number
        """
        await play(interaction, ShowStats(player=player, session=session))


class ShowStats(Operation, tag="ShowStats"):
    """The faces rolled in a session, against what fair dice would show."""

    player: Person | None = None
    session: Annotated[int, Field(ge=1)] | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        readable = await LogReader.open(service, caller, self.session)
        thrown = await faces_thrown(readable.entries(), self.player.id if self.player else None)
        whose = who(self.player) if self.player else "The table"
        if not thrown:
            none = f"{whose} has rolled none in session {readable.session}."
            return [Card([none], headline="No dice yet", private=True)]
        commonest = sorted(thrown, key=lambda sides: -thrown[sides].total())
        verdict, reason = _verdict(thrown, commonest)
        dice = counted(sum(faces.total() for faces in thrown.values()), "die", "dice")
        lines = [f"{whose} has rolled {dice} in session {readable.session}.", reason]
        for sides in sorted(commonest[:MAX_SIZES]):
            lines += ["", *_size(sides, thrown[sides])]
        if rarer := commonest[MAX_SIZES:]:
            lines.append(small(f"Not listed: {counted(len(rarer), 'rarer size')} of die."))
        return [Card(lines, headline=verdict, private=True)]


def _verdict(thrown: Mapping[int, Counter[int]], commonest: Sequence[int]) -> tuple[str, str]:
    chance = as_uneven(thrown)
    if chance is None:
        sides = next((sides for sides in commonest if sides > 1), 6)
        return "Too few to tell", f"It takes {PER_FACE * sides:,} rolls of a d{sides} to judge it."
    untested = [f"d{sides}" for sides in sorted(commonest[:MAX_SIZES]) if not testable(sides, thrown[sides])]
    aside = f" That leaves out the {listed(untested)}: too few to tell." if untested else ""
    if chance >= UNUSUAL:
        verdict, often = "Nothing unusual", f"about {chance:.0%} of the time"
    elif chance >= VERY_UNUSUAL:
        verdict, often = "A little unusual", f"about 1 time in {round(1 / chance, -1):,.0f}"
    else:
        verdict, often = "Very unusual", "less than 1 time in 1,000"
    return verdict, f"Fair dice come out at least this uneven {often}.{aside}"


def _size(sides: int, faces: Counter[int]) -> list[str]:
    rolled = faces.total()
    average = sum(face * count for face, count in faces.items()) / rolled
    heading = f"{bold(f'd{sides}')} · {rolled:,} rolled · average {average:.2f}, expected {(sides + 1) / 2:.2f}"
    if sides > MAX_FACES:
        return [heading]
    counts = " · ".join(f"[{face}] ×{faces[face]:,}" for face in range(1, sides + 1))
    return [heading, small(f"{counts} · expected ×{rolled / sides:,.1f} each")]
