import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from rules.dice.source import face

DOCS = Path(__file__).parents[3] / "docs"
DOC = (DOCS / "dice.md").read_text(encoding="utf-8")
EVENING = """
ann: /roll dice:3+1 vs sil2 label:Jäger
ann: [Re-roll a die]
gm: /roll dice:4 hidden:true
bob: /roll dice:2d20+d1000
gm: /undo
gm: /session end
"""


@pytest.fixture
async def exported(rpg):
    """The log posted with the recap: 13 public faces, 5 of them in a re-roll's entry."""
    return (await rpg.play(EVENING)).files["session-1.jsonl"]


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, name="log.jsonl"):
        if content is not None:
            (tmp_path / name).write_bytes(content)
        return main(["verify", str(tmp_path / name)]), "".join(capsys.readouterr())

    return run


def parsed(content):
    return [json.loads(line) for line in content.splitlines()]


def written(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def with_each_face_altered(content):
    lines = parsed(content)
    for entry in lines[1:]:
        for roll in entry["rolls"]:
            for index, shown in enumerate(list(roll["faces"])):
                roll["faces"][index] = shown % roll["sides"] + 1
                yield written(lines), f"Entry {entry['seq']}, {roll['label']}, die {index + 1} shows"
                roll["faces"][index] = shown


async def test_a_true_log_passes(rpg, exported, verify):
    code, said = verify(exported)
    assert code == 0
    assert "13 faces checked" in said
    assert "1 entry not in this copy" in said
    assert re.search("[0-9a-f]{64}", said)[0] in rpg.replies[0].text


async def test_hidden_faces_count_as_unchecked(rpg, exported, verify):
    own = await rpg.play("gm: /log export format:jsonl")
    code, said = verify(own.files["session-1.jsonl"])
    assert code == 0
    assert "13 faces checked" in said
    assert "Unchecked: 4 faces in hidden entries" in said


def test_any_one_altered_face_fails(exported, verify):
    forgeries = list(with_each_face_altered(exported))
    assert len(forgeries) == 13
    for forged, die in forgeries:
        code, said = verify(forged)
        assert code == 1
        assert "1 of 13 faces" in said
        assert die in said


def test_a_face_cant_be_swapped_for_its_reroll(exported, verify):
    lines = parsed(exported)
    first, second = (entry for entry in lines[1:] if entry["rolls"] and entry["rolls"][0]["sides"] == 6)
    first["rolls"] = second["rolls"]
    code, said = verify(written(lines))
    assert code == 1
    assert "the entry is no re-roll" in said


def test_a_file_that_is_no_finished_log_is_told_why(exported, verify):
    header, *entries = parsed(exported)
    *played, end = entries

    def rolling(**roll):
        return written([header, entries[0] | {"rolls": [{"label": "roll", "sides": 6, "faces": [1]} | roll]}])

    cases = {
        b"": "doesn't begin as an Adjutant log",
        b"# Session 1\n": "doesn't begin as an Adjutant log",
        b"\x89PNG\xff": "isn't UTF-8",
        exported[:-20]: f"Line {len(entries) + 1} isn't a log entry",
        rolling(): "rolls.0.rerolls: Field required",
        rolling(rerolls=[]): "differ in length",
        rolling(rerolls=[0], sides=2**65): "rolls.0.sides",
        written([header | {"version": 2}, *entries]): "version 2",
        written([header]): "doesn't open with a session's start",
        written([header, *entries[1:]]): "doesn't open with a session's start",
        written([header, *played]): "after /session end",
        written([header, *played, played[-1], end]): "numbers only rise",
        written([header, *played, end | {"result": {"seed": "00" * 32}}]): "doesn't have the hash",
        written([header, *played, end | {"result": {"seed": 7}}]): "64 hexadecimal digits",
    }
    for content, cause in cases.items():
        code, said = verify(content)
        assert code == 1
        assert cause in said
    assert "No such file" in verify(None, "missing.jsonl")[1]
    assert "damaged" in verify(gzip.compress(exported)[:-30], "log.jsonl.gz")[1]


def test_a_log_saved_by_a_windows_editor(exported, verify):
    assert verify(b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n") + b"\r\n")[0] == 0


def test_any_part_of_a_long_log_stands_for_all(exported, verify):
    lines = exported.splitlines(keepends=True)
    code, said = verify(gzip.compress(b"".join(lines[:5])), "session-1-part-1.jsonl.gz")
    assert (code, "parts in one folder" in said) == (1, True)
    code, said = verify(gzip.compress(b"".join(lines[5:])), "session-1-part-2.jsonl.gz")
    assert (code, "13 faces checked" in said) == (0, True)


def test_the_manuals_checker_works(exported, tmp_path):
    checker = DOCS / "examples" / "check_dice.py"
    for content, code in [(exported, 0), (next(with_each_face_altered(exported))[0], 1)]:
        (tmp_path / "log.jsonl").write_bytes(content)
        run = subprocess.run([sys.executable, "-I", checker, tmp_path / "log.jsonl"], capture_output=True)
        assert run.returncode == code


def test_the_manuals_vectors():
    vectors = re.findall(r"^\| `(\d+):(\w+):(\d+):(\d+):(\d+):0` \| `(\w+)` \| (\d+) \|", DOC, re.MULTILINE)
    assert len(vectors) == 4
    for origin, label, index, sides, rerolls, digest, shown in vectors:
        assert face(bytes(32), origin, label, int(index), int(sides), int(rerolls)) == int(shown)
        assert int(digest, 16) % int(sides) + 1 == int(shown)
