"""A battle stores only its changes to the stock rules, and must go on as it began."""

import json
from pathlib import Path

from rules.house_rules import keys

RELEASED = json.loads(Path(__file__).with_name("0.3.0-rules.json").read_text(encoding="utf-8"))
MIGRATED = set()  # the keys for which a migration has given running battles their old values


def test_no_released_key_has_gone_or_changed_its_value_without_a_migration():
    assert {key for key, value in RELEASED.items() if keys.stock().get(key) != value} == MIGRATED
