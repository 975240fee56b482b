from rules.actions.settings import CHOICES


async def test_anybody_reads_every_setting_with_its_meaning(club):
    listing = (await club.play("cy: /settings")).text
    for name, values in CHOICES.items():
        assert f"\n{name}: **" in listing
        assert len((await club.play(f"cy: /settings name:{name}")).text.splitlines()) == 1 + len(values)


async def test_the_gm_changes_a_setting_by_command_or_button(rpg):
    assert "Only the GM" in (await rpg.play("ann: /settings name:night\n[Set to on]")).text
    await rpg.play(
        "gm: /settings name:night\n[Set to on]\n/settings name:Command Points value:tac\n/settings chips value:no"
    )
    settings = (await rpg.state()).settings
    assert (settings.night, settings.command_points, settings.chips) == ("on", "tactical", "off")
    assert "Re-roll a die" not in (await rpg.play("ann: /roll dice:2")).controls


async def test_auto_defend_is_each_persons_own(rpg):
    await rpg.play("ann: /settings name:auto-defend value:on")
    assert "auto-defend: **on**" in (await rpg.play("ann: /settings")).text
    assert "auto-defend: **off**" in (await rpg.play("bob: /settings")).text


async def test_a_wrong_setting_is_refused_with_the_right_ones(rpg):
    assert "Did you mean night?" in (await rpg.play("/settings name:nigth value:on")).text
    assert "Try on or off." in (await rpg.play("/settings name:night value:dark")).text
    assert "Say which setting" in (await rpg.play("/settings value:on")).text


async def test_values_are_suggested_for_the_setting_that_is_named(club):
    assert await club.suggest("ann", "settings", "value", name="Def") == ["sum", "best-and-worst"]
    assert await club.suggest("ann", "settings", "value") == []
