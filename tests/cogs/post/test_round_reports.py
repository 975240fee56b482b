"""The one report of a round that has played itself."""

from tests.support.battles import mission_text

RUNNERS = [f'profile = "Truck"; side = "North"; group = "Convoy"; hex = "{place}"' for place in ("I2", "I3", "A2")]
EXIT = 'side = "North"; kind = "exit"; group = "Convoy"; edge = "E"; points = 3'


async def test_it_tells_of_every_point_that_was_scored(club):
    file = mission_text(*RUNNERS, EXIT, pieces=["South Truck A9"], settings='{ fog = "off" }')
    await club.slash("ann", "battle start", file=("test.toml", file), side="North", pace="rounds")
    await club.play("""
        bob: [Join]
        ann: [Take turn]
        [Take level]
        [We move first]
        [Leave the map]
        [Leave the map]
        [Send orders]
        bob: [Take turn]
        [Send orders]
        [Send it]""")
    [report] = [post for post in club.posts("table") if post.startswith("### Round 1:")]
    assert report.count("leaves by the east edge") == report.count("North scores 3 points for getting through.") == 2
