"""A server's published house rules, and how they reach its tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.app.caller import Caller
from bot.app.files.uploads import read_upload
from bot.app.queries import Operation, Query
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.replies.card import Card, describe
from bot.store import servers
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.house_rules import file
from rules.house_rules.actions import ReplaceRules, require_no_battle
from rules.house_rules.layers import following, in_force


@dataclass(frozen=True)
class RulesPublished:
    """A server's tables start from other house rules."""

    rules: HouseRules


async def published(service: TableService, caller: Caller) -> HouseRules:
    return await servers.published_rules(service.database, caller.guild_id)


async def follow_server(service: TableService, transaction: Transaction) -> None:
    """For the start of a session or a battle. The rules never change under a game that is being played."""
    transaction.save(following(transaction.table, await published(service, transaction.caller)))


async def next_table(service: TableService, caller: Caller) -> Table:
    """The table under the rules that a session or a battle would start with now."""
    table = await service.table(caller.table_id)
    return following(table.set_aside or table, await published(service, caller))


async def current_table(service: TableService, table_id: str, server: str | None) -> Table:
    """The table under the rules that its next command would be played by."""
    table = await service.table(table_id)
    return table if table.session else following(table, await servers.published_rules(service.database, server))


async def current_view(service: TableService, caller: Caller) -> TableView:
    return view_of(await current_table(service, caller.table_id, caller.guild_id), caller.actor.id)


class RulesQuery(Query):
    """A look at the rules, which are the server's at a table that is yet to start."""

    async def view(self, service: TableService, caller: Caller) -> TableView:
        return await current_view(service, caller)


async def import_rules(service: TableService, caller: Caller, content: bytes) -> ReplaceRules:
    require_no_battle(await service.table(caller.table_id))
    rules = await read_upload(caller, partial(file.read, content), advice="Give it fewer profiles.")
    return ReplaceRules(rules=rules, published=await published(service, caller), how="import")


async def reset_rules(service: TableService, caller: Caller, *, to_stock: bool) -> ReplaceRules:
    servers_own = await published(service, caller)
    return ReplaceRules(rules=STOCK_RULES if to_stock else servers_own, published=servers_own, how="reset")


class PublishRules(Operation, tag="rules.publish"):
    """Make this table's house rules the server's."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if caller.guild_id is None:
            raise Refusal("Rules are published to a server, and this isn't in one. /house-rules export makes a file.")
        if not caller.actor.manager:
            raise Refusal("Publishing changes every table in this server, so it takes Manage Channels.")
        view = await current_view(service, caller)
        if view.battle:
            raise Refusal(f"{view.battle.name} may have rules of its own. Publish when it is over, or elsewhere.")
        rules = in_force(view)
        await service.database.write([servers.publish_rules(caller.guild_id, rules)])
        return [describe(RulesPublished(rules), view)]
