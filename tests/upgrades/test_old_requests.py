"""Posted buttons and stored steps hold requests by tag, so a released tag keeps its fields for ever."""

from pathlib import Path

import pytest

from rules.engine.request import tagged_requests

# Each line is a tag and its fields.
RELEASED = sorted(Path(__file__).parent.glob("*-requests.txt"))


@pytest.mark.parametrize("listing", RELEASED, ids=lambda listing: listing.name)
async def test_every_released_tag_is_still_read_with_all_its_fields(listing, club):
    known = {tag: set(kind.model_fields) for tag, kind in tagged_requests().items()}
    for tag, *fields in map(str.split, listing.read_text(encoding="utf-8").splitlines()):
        assert known[tag] >= set(fields), tag
