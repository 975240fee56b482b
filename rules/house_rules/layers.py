"""Lays house rules over one another: stock, the server's, the table's, and a scenario's."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from rules.actions.settings import chosen
from rules.core.refusals import Refusal
from rules.core.text import fold_name
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.settings import RULE_SWITCHES, defaults
from rules.engine.models.state import Table
from rules.house_rules import keys, profiles, values


def layered(lower: HouseRules, upper: HouseRules) -> HouseRules:
    """The two together, with `upper` deciding where both speak. Rules that don't go together are refused."""
    if upper == STOCK_RULES:
        return lower
    changes = lower.changes | upper.changes
    rules = HouseRules(
        name=upper.name or lower.name,
        notes=upper.notes or lower.notes,
        settings=lower.settings | upper.settings,
        changes={key: value for key, value in changes.items() if value != keys.stock()[key] or key in lower.changes},
    )
    values.require_consistent(rules)
    return rules.but(profiles=profiles.built(rules, _profile_rows(lower, upper)))


def _profile_rows(lower: HouseRules, upper: HouseRules) -> Iterable[Mapping[str, str]]:
    """An upper profile takes its namesake's place, and keeps that one's columns if it starts from it."""
    rows = {fold_name(profile.piece.name): profile.columns for profile in lower.profiles}
    for profile in upper.profiles:
        name, columns = fold_name(profile.piece.name), profile.columns
        if name in rows and fold_name(columns.get("profile", "")) == name:
            columns = rows[name] | {column: text for column, text in columns.items() if column != "profile"}
        rows[name] = columns
    return rows.values()


def one_change(typed_key: str, typed_value: str) -> HouseRules:
    """A layer with only that key or setting in it."""
    key = keys.find(typed_key, typed_value)
    if setting := keys.setting_name(key):
        return HouseRules(settings={setting: chosen(setting, typed_value)[1]})
    return HouseRules(changes={key: values.read(key, typed_value)})


def in_force(table: Table) -> HouseRules:
    """The table's rules, with what /settings has done to their switches since."""
    stock, named = defaults(table.game), table.rules.settings
    switches = [name for name in RULE_SWITCHES if getattr(table.settings, name) != getattr(stock, name)]
    return table.rules.but(settings={name: str(getattr(table.settings, name)) for name in (*named, *switches)})


def under_rules(table: Table, rules: HouseRules) -> Table:
    """The table with those rules in place of its own, and the settings that they call for."""
    usual = defaults(table.game, rules)
    governed = (*RULE_SWITCHES, *table.rules.settings, *rules.settings)
    return table.but(rules=rules, settings=table.settings.but(**{name: getattr(usual, name) for name in governed}))


def following(table: Table, published: HouseRules) -> Table:
    """The table with its own changes laid over its server's latest rules, unless the two clash or a game is on.

    A session with no GM and no pieces is only what a battle has left behind.
    """
    in_play = table.battle or (table.session and (table.gms or table.pieces))
    if published != table.server_rules and not in_play:
        with suppress(Refusal):
            return under_rules(table, layered(published, _own(table, published))).but(server_rules=published)
    return table


def _own(table: Table, published: HouseRules) -> HouseRules:
    """Where the table differs from the server's rules that it last took up, even by having gone back to stock."""
    rules, server = in_force(table), table.server_rules
    inherited, usual = [profile.columns for profile in server.profiles], defaults(table.game, server)
    named = {name: value for name, value in rules.settings.items() if server.settings.get(name) != value}
    switched = {name: str(value) for name, value in table.settings if value != getattr(usual, name)}
    held = {key: keys.value_of(rules, key) for key in rules.changes | server.changes}
    return HouseRules(
        name="" if rules.name == server.name else rules.name,
        notes="" if rules.notes == server.notes else rules.notes,
        settings=named | {name: value for name, value in switched.items() if name in published.settings},
        changes={key: value for key, value in held.items() if value != keys.value_of(server, key)},
        profiles=[profile for profile in rules.profiles if profile.columns not in inherited],
    )
