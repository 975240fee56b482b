import csv
import io
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.core.model import FrozenModel
from rules.core.piece import Piece
from rules.core.text import clean, fold
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.pieces import stock
from rules.engine.viewing import view_of
from rules.roster import files
from rules.roster.actions import ImportRoster
from rules.roster.exporting import records
from tests.support.game import KINDS, Game

FORMS = ["toml", "csv"]


def exported(game, form, who="gm"):
    return files.write(records(view_of(game.table, who)), form)


def imported(content, form):
    game = Game()
    game.do("gm", ImportRoster(recruits=files.read(content, form)))
    return game


def force(game):
    """The pieces, with a pilot's name in place of any id."""
    names = {piece.id: piece.name for piece in game.table.pieces.values()}
    dumps = [piece.model_dump(exclude={"id", "owner"}) for piece in game.table.pieces.values()]
    return [dump | {"pilot": names.get(dump.get("pilot"))} for dump in dumps]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("game", "pieces"), [("rpg", 7), ("tactical", 10), ("stargrunt", 7)])
def test_each_example_force_loads_alike_in_both_formats_and_survives_export(game, pieces, form):
    loaded = imported(files.template(game, form), form)
    assert len(force(loaded)) == pieces
    assert force(loaded) == force(imported(files.template(game, "toml"), "toml"))
    assert force(imported(exported(loaded, form), form)) == force(loaded)


def test_an_export_reads_as_a_person_would_type_it():
    game = Game()
    game.add("gm", "Iguana", "Lurker", damage_armor=2, **{"pack gun ammo": 10})
    assert 'damage_armor = 2\nweapons = "pack gun (ammo 10), LRP/24"\n' in exported(game, "toml").decode()


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2+3", "@A1", "'=quoted", "''@twice"])
def test_a_formula_stays_text_in_a_spreadsheet(name):
    game = Game()
    game.add("gm", "Soldier", name, side="=Side", agi=-1)
    content = exported(game, "csv")
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (row["name"], row["side"], row["agi"]) == (f"'{name}", "'=Side", "-1")
    assert force(imported(content, "csv")) == force(game)


def test_an_export_holds_only_cards_that_the_caller_may_read():
    game = Game()
    game.add("ann", "Soldier", "Mine", hidden=True)
    game.add("bob", "Soldier", "Theirs")
    game.add("gm", "Iguana", "Lurker", hidden=True)
    assert [record["name"] for record in records(view_of(game.table, "ann"))] == ["Mine"]
    assert [record["name"] for record in records(view_of(game.table, "gm"))] == ["Mine", "Theirs", "Lurker"]


@pytest.mark.parametrize("form", FORMS)
def test_a_pilot_in_plain_sight_stays_so_in_a_hidden_vehicle(form):
    game = Game()
    game.put(game.add("gm", "Hunter", hidden=True).but(pilot=game.add("gm", "Soldier").id))
    assert force(imported(exported(game, form), form)) == force(game)


def test_a_players_own_side_becomes_the_importers():
    game = Game("stargrunt")
    game.add("ann", "Elite squad", "Alpha")
    other = Game("stargrunt")
    other.do("bob", ImportRoster(recruits=files.read(exported(game, "toml", "ann"), "toml")))
    assert other.table.side_name(other["Alpha"].side) == "Bob"


def test_what_lasts_only_for_a_combat_is_left_behind():
    game = Game()
    game.add("gm", "Soldier", initiative=5, turn_lcp=2, wounds_flesh=1)
    soldier = imported(exported(game, "toml"), "toml")["Soldier"]
    assert (soldier.initiative, soldier.turn.lcp, soldier.wounds.flesh) == (None, 0, 1)


awkward = st.text(st.sampled_from("ab1 (),;[]\"'=-@:\\.é"), min_size=1, max_size=32) | st.text(min_size=1, max_size=32)
names = (
    (st.sampled_from(["LAC", "lac", "Dodge", "none", "armor", "Hunter", "Rail gun"]) | awkward).map(clean).filter(fold)
)
UNTYPED = {"id", "kind", "owner", "side", "profile", "pilot", "turn", "aim", "dummy", "fired_on_by", "aboard"}
UNTYPED |= {"more_dummies", "patients", "elated"}


def values(annotation):
    """Any value that a field allows, so that a new field is tried without a word here."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        schema = TypeAdapter(annotation).json_schema()
        if parts[0] is int:
            return st.integers(schema.get("minimum", -99), schema.get("maximum", 99))
        if parts[0] is float:
            return st.floats(schema["minimum"], schema.get("maximum", 99))
        if "maxItems" in schema:
            return values(parts[0]).map(lambda items: items[: schema["maxItems"]])
        return values(parts[0])
    if origin is Literal:
        return st.sampled_from(parts)
    if origin is tuple:
        unique = None if get_origin(parts[0]) is Literal else lambda item: fold(str(getattr(item, "name", item)))
        return st.lists(values(parts[0]).filter(lambda item: item != "none"), max_size=3, unique_by=unique).map(tuple)
    if origin in (Union, type(int | None)):
        # A weapon is a stock name, or else text of a strict form.
        return values(parts[0]) if parts[1:] == (str,) else st.one_of(*map(values, parts))
    if issubclass(annotation, FrozenModel):
        return st.builds(annotation, **fields(annotation))
    return names if annotation is str else st.from_type(annotation)


def fields(model):
    untyped = {*UNTYPED, *getattr(model, "unlisted", ())}
    return {name: values(f.rebuild_annotation()) for name, f in model.model_fields.items() if name not in untyped}


def pieces(kind):
    bases = st.sampled_from(
        [kind(name="x"), *(it for it in stock.profiles(STOCK_RULES, kind).values() if type(it) is kind)]
    )
    changes = st.fixed_dictionaries({}, optional=fields(kind))
    return st.builds(lambda base, changed: base.but(**changed).after_combat(), bases, changes).filter(could_be_added)


def could_be_added(piece: Piece):
    lawful = not piece.name.startswith("#") and "," not in piece.name
    return lawful and all(
        skill.name == "Dodge" or fold(skill.name) != "dodge" for skill in getattr(piece, "skills", ())
    )


@pytest.mark.parametrize("kind", KINDS)
def test_export_then_import_gives_the_same_piece(kind):
    @settings(max_examples=60)
    @given(pieces(KINDS[kind]), st.sampled_from(["North", "=Side, 2"]))
    def check(piece, side):
        game = Game()
        game.put(piece.but(id="p", owner="gm", side=side))
        for form in FORMS:
            assert force(imported(exported(game, form), form)) == force(game)

    check()
