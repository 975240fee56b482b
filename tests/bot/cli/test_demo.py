import io
import socket
import tempfile

import pytest

from bot.cli import main
from bot.practice.script import Script

GAME = """\
# Two players, a button and a restart.
gm: /session start
ann: [Join]
/roll dice:3+1 label:snap shot
restart
[Re-roll a die]
/chip list
"""


@pytest.fixture
def demo(tmp_path, capsys):
    """Run a script, and give the exit status and all that was printed."""

    def run(script, *options):
        (tmp_path / "game.txt").write_bytes(script if isinstance(script, bytes) else script.encode())
        return main(["demo", str(tmp_path / "game.txt"), *options]), "".join(capsys.readouterr())

    return run


def test_a_script_plays_and_nothing_is_kept(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADJUTANT_DB", str(tmp_path / "real.db"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    status, printed = demo("\ufeff" + GAME.replace("\n", "\r\n"))
    assert status == 0
    for passage in ["Ann takes a seat", "“snap shot”", "↻ Ann re-rolls", "(only ann sees this)", "Ann · 0 chips"]:
        assert passage in printed
    assert "**" not in printed
    assert [path.name for path in tmp_path.iterdir()] == ["game.txt"]


def test_a_simulator_that_gives_up_is_explained(demo, monkeypatch):
    async def give_up(script, line):
        raise TimeoutError("bot did not settle")

    monkeypatch.setattr(Script, "play", give_up)
    status, printed = demo("/roll 2")
    assert status == 1 and "gave up waiting for the bot" in printed


def test_pictures_are_saved_and_outlast_the_demo(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for options, pattern in (([], "adjutant-demo-*/*"), (["--files", str(tmp_path / "charts")], "charts/*")):
        _, printed = demo("/odds 3", *options)
        [saved] = tmp_path.glob(pattern)
        assert (str(saved) in printed, saved.read_bytes()[1:4]) == (True, b"PNG")


def test_a_port_that_is_taken_or_has_no_page_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert (main(["demo", "--browser", "--port", port]), main(["demo", "--port", port])) == (1, 1)
    in_use, no_page = capsys.readouterr().err.splitlines()
    assert (port in in_use, "add --browser" in no_page) == (True, True)


def test_a_seed_gives_the_same_dice(demo):
    script = "/session start\n/roll 20d1000"
    assert demo(script, "--seed", "fog") == demo(script, "--seed", "fog") != demo(script, "--seed", "rain")


def test_a_card_that_only_loses_its_buttons_is_not_printed_again(demo):
    _, printed = demo("/session start\nann: /chip spend use:story\ngm: [Accept]")
    assert (printed.count("Ann offers 1 chip"), printed.count("Ann changes the story")) == (1, 1)


def test_a_bad_line_stops_a_script_with_its_number(demo):
    status, printed = demo("/roll 3\n\n/rol 3\n/roll 4")
    assert (status, "Line 3: There is no command /rol" in printed, "/roll 4" in printed) == (1, True, False)


def test_a_script_that_cannot_be_read_gets_one_line(demo, tmp_path, capsys):
    status, printed = demo("/roll 3".encode("utf-16"))
    assert (status, printed.count("\n"), "UTF-8" in printed) == (1, 1, True)
    assert main(["demo", str(tmp_path / "missing.txt")]) == 1
    assert "can't open" in capsys.readouterr().err


@pytest.mark.parametrize("ending", ["", "quit\n/roll 3 # too late\n"])
def test_at_the_keyboard_a_bad_line_is_explained_and_play_goes_on(monkeypatch, capsys, ending):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"hello\nann: /roll 3+1\n{ending}"))
    assert main(["demo"]) == 0
    printed = capsys.readouterr().out
    assert ("can't read that line" in printed, "Silhouette 3+1" in printed, "ann> " in printed) == (True, True, True)
    assert "too late" not in printed
