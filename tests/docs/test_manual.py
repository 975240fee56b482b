"""The manual's examples run, and the commands and links that it mentions exist."""

import re
import sys
from itertools import chain
from pathlib import Path
from types import ModuleType

import pytest

from bot.cli import main
from bot.practice.inputs import Impossible
from bot.practice.script import Script
from cogs.turns.choices import MORE
from cogs.turns.menus import Menus
from rules.engine.models.settings import defaults
from rules.engine.orders.listing import Turn
from rules.engine.viewing import view_of
from rules.heavy_gear.turn import options
from rules.house_rules import file as rules_file
from tests.docs import commands

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


async def test_the_command_reference_is_current(club):
    assert read("commands.md") == commands.page(club.bot.tree), "run: python -m tests.docs.commands"


def scripts():
    """The lines of play on each page and in each example file, without their comments."""
    texts = {page.name: "".join(blocks(page.read_text(encoding="utf-8"), "play")) for page in PAGES}
    texts |= {path.name: path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.txt"))}
    return [pytest.param(re.findall(r"(?m)^[^#\n].*", text), id=name) for name, text in texts.items() if text]


@pytest.mark.parametrize("lines", scripts())
async def test_no_example_is_refused(club, lines):
    script = Script(club)
    for line in lines:
        reply = await script.play(line)
        # A refusal has no headline, no controls and nothing in bold.
        assert reply.form or reply.headline or reply.controls or "**" in reply.text, f"{line}: {reply.text}"


@pytest.fixture
def example(monkeypatch):
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    exec(read("examples/rouse.py"), vars(module))
    return module


async def test_the_example_procedure_works(rpg, example):
    await rpg.bot.add_cog(example.Rousing())
    await rpg.bot.tree.sync()
    await example.test_a_rerolled_die_brings_the_patient_round(rpg)


async def test_one_line_puts_the_example_on_a_panel(rpg, example, monkeypatch):
    listed = options.actions
    monkeypatch.setattr(options, "actions", lambda view, unit: chain(listed(view, unit), example.rousings(view, unit)))
    await rpg.play("""
        ann: /add character name:Vale
        ann: /add character name:Kit
        gm: /edit piece:Kit field:unconscious value:yes
        gm: /settings name:turns value:kept
        gm: /combat start""")
    menus = Menus(Turn(view_of(await rpg.state(), rpg.id("ann"))))
    assert [it.caption.text for it in menus.entries(MORE) if "Rouse" in it.caption.text] == ["Rouse Kit · an action"]


def test_the_house_rules_file_is_read():
    [example] = blocks(read("house-rules.md"), "toml")
    rules = rules_file.read(example.encode())
    assert (rules.name, rules.changes["heavy_gear.detection.night"]) == ("Tuesday club", 1)
    assert [profile.piece.name for profile in rules.profiles] == ["Kodiak"]


def test_the_house_rules_trial_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    command = re.search(r"adjutant (compare \S*trial.*)", read("house-rules.md"))[1] + " --games 1"
    assert main(command.split()) == 0
    assert {"Cheetah", "Mammoth"} <= set(capsys.readouterr().out.split())


def test_the_settings_table_gives_the_defaults():
    rows = re.findall(r"^\| (`.+?`) \| `(\S+)` \| `(\S+)` \|", read("game-mastering.md"), re.MULTILINE)
    for column, game in ((1, "rpg"), (2, "tactical")):
        listed = {name.replace("-", "_"): row[column] for row in rows for name in re.findall("`(.+?)`", row[0])}
        assert listed == {name: str(value) for name, value in defaults(game)}


async def test_every_command_that_is_mentioned_exists(club):
    texts = [*PAGES, ROOT / "data" / "help.toml", *(ROOT / "data" / "rules").iterdir()]
    groups = {command.name for command in club.bot.tree.get_commands() if hasattr(command, "commands")}
    for path in texts:
        for root, rest in re.findall(r"`/([a-z]+)((?: [^`]*)?)`", path.read_text(encoding="utf-8")):
            if root in groups and not rest:
                continue
            name = f"{root} {rest.split()[0]}" if root in groups else root
            try:
                assert set(re.findall(r"([a-z-]+):", rest)) <= set(club.options(name)), f"{path.name}: /{root}{rest}"
            except Impossible as error:
                pytest.fail(f"{path.name}: {error}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    for target, anchor in links:
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_that_is_mentioned_exists(page):
    paths = re.findall(r"[` ]((?:bot|cogs|data|docs|rules|tests)/[\w/.]*)", page.read_text(encoding="utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page_and_the_pages_every_example():
    readme, *others = (page.read_text(encoding="utf-8") for page in PAGES)
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []
    assert [path.name for path in EXAMPLES.glob("*.*") if f"(examples/{path.name})" not in "".join(others)] == []
