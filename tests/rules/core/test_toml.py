import pytest

from rules.core import toml
from rules.core.refusals import Refusal


@pytest.mark.parametrize("key", ["a" + ".a" * 20, "a" + " . 'b#'" * 20, "a" + '."\\""' * 20])
@pytest.mark.parametrize("before", ["", "# it's\n", 's = """a""""\n', "s = '''\n'a'''\n", 's = "\\\\"\n'])
def test_deep_keys_are_refused(before, key):
    with pytest.raises(Refusal, match="nested too deeply"):
        toml.parse(f"{before}{key} = 1")


def test_deep_lists_are_refused():
    with pytest.raises(Refusal, match="nested too deeply"):
        toml.parse("a = " + "[" * 5000)


@pytest.mark.parametrize("form", ["# {}", 'a = "{}"', "a = '{}'", 'a = """\n"{}\n"""', "a = '''\n'{}\n'''"])
def test_dots_in_comments_and_strings_are_not_keys(form):
    assert "b" in toml.parse(form.format("w . " * 40) + "\nb = 1")
