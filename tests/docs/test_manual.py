"""The manual's examples run, and the commands and links that it mentions exist."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from bot.cli import main
from bot.practice.inputs import Impossible
from bot.practice.script import Script
from rules.engine.settings import defaults
from tests.docs import commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


async def test_the_command_reference_is_current(club):
    assert read("commands.md") == commands.page(club.bot.tree), "run: python -m tests.docs.commands"


def sessions(page):
    """The page's examples, cut before each start of a session."""
    played = "".join(blocks(page.read_text(encoding="utf-8"), "play"))
    return [part.splitlines() for part in re.split(r"(?m)^(?=\w+: /session start)", played) if part]


@pytest.mark.parametrize("lines", [lines for page in PAGES for lines in sessions(page)], ids=lambda lines: lines[0])
async def test_no_example_is_refused(club, lines):
    script = Script(club)
    for line in lines:
        reply = await script.play(line)
        # A refusal has no headline, no controls and nothing in bold.
        assert reply.form or reply.headline or reply.controls or "**" in reply.text, f"{line}: {reply.text}"


async def test_the_example_procedure_works(rpg, monkeypatch):
    example = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", example)
    exec("\n".join(blocks(read("architecture.md"), "python")), vars(example))
    await rpg.bot.add_cog(example.Rousing())
    await rpg.bot.tree.sync()
    await example.test_a_rerolled_die_brings_the_patient_round(rpg)


def test_the_house_rules_trial_runs(tmp_path, monkeypatch, capsys):
    page = read("comparing.md")
    monkeypatch.chdir(tmp_path)
    Path("trial.toml").write_text(*blocks(page, "toml"), encoding="utf-8")
    command = re.search(r"adjutant (compare trial.*)", page)[1].replace("200", "1")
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
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
