"""The bot's main job, as somebody new would do it in an empty channel."""

from bot.cli import main


async def test_each_step_works_or_leads_to_what_it_needs_and_all_are_in_the_log(club, tmp_path):
    await club.play("""
        ann: /roll dice:3+1 vs 5
        ann: /chip spend use:reroll
        ann: [Start as player]
        gm: /session gm player:gm
        ann: [Agree]
        gm: /chip award player:ann count:4
        ann: /chip spend use:dice
        ann: /chip spend use:story note:The bridge holds
        gm: [Accept]
        ann: /chip spend use:command
        gm: /chip revoke player:ann
        ann: /ecm on
        ann: [Use a stock]
        ann: /saturate
        ann: /overrun vehicle:Veteran tank target:Regular squad""")
    assert [entry["command"] for entry in await club.entries("ann")] == [
        *("roll", "session start", "chip spend", "session gm", "chip award"),
        *("chip spend", "chip spend", "chip spend", "chip spend", "chip revoke"),
        *("ecm on", "saturate", "overrun"),
    ]
    assert await club.chips("ann") == 0
    shown = (await club.play("ann: /log show")).text
    assert all(f"`{number}`" in shown for number in range(1, 14))
    [report] = (await club.play("ann: /log export")).files.values()
    assert all(
        words in report.decode() for words in ("entry 1, re-rolled", "awarded 4 chips", "ECM is on", "saturates")
    )
    (tmp_path / "log.jsonl").write_bytes((await club.play("gm: /session end")).files["session-1.jsonl"])
    assert main(["verify", str(tmp_path / "log.jsonl")]) == 0
