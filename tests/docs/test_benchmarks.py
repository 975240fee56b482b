"""Benchmarks are run by hand, so these check, without timing anything, that the manual's commands still work."""

import importlib
from pathlib import Path

import pytest

from tests.benchmarks import notation
from tests.loopback.host import ROOT

HELPERS = {"baseline", "measuring", "timed_games"}
NAMES = sorted({path.stem for path in Path(notation.__file__).parent.glob("*.py")} - HELPERS)


@pytest.mark.parametrize("name", NAMES)
def test_each_benchmark_loads_and_the_manual_links_to_its_method(name):
    assert importlib.import_module(f"tests.benchmarks.{name}").__doc__
    pages = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert any(f"(../tests/benchmarks/{name}.py)" in page for page in pages)


@pytest.mark.parametrize("roll", [notation.dice_alone, notation.whole_command, notation.theirs])
def test_each_side_of_the_notation_benchmark_rolls_what_it_is_given(roll):
    assert 3 + 50 - 1 <= roll("4d6kh3+50-1") <= 18 + 50 - 1
    assert 1 + 50 - 1 <= roll("3d6kh1+50-1") <= 6 + 2 + 50 - 1  # in Silhouette, each further six adds one
