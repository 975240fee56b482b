async def test_cards_and_rules_follow_the_tables_numbers(club):
    await club.play("""
        ann: /session start game:stargrunt
        ann: /house-rules set key:stargrunt.movement.combat_multiple value:3
        ann: /house-rules set key:stargrunt.going.infantry.swamp value:4
        ann: /add squad name:Alpha
    """)
    moved = (await club.play("ann: /squad move squad:Alpha terrain:swamp", move="4")).text
    assert "Alpha moves 12″" in moved and "That is 3″ of this ground" in moved and "4 on d6, times 3" in moved
    assert "covers 3 times the roll" in (await club.play("ann: /rules topic:Actions and suppression")).text
