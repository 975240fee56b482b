"""Checks the dice of a finished session, without Adjutant: python check_dice.py session-3.jsonl"""

import hashlib
import hmac
import json
import sys
from pathlib import Path

with Path(sys.argv[1]).open(encoding="utf-8") as file:
    header, *entries = map(json.loads, file)
seed = bytes.fromhex(entries[-1]["result"]["seed"])
assert hashlib.sha256(seed).hexdigest() == entries[0]["result"]["seed_hash"]


def face(origin, label, index, sides, rerolls):
    attempt = 0
    while True:
        message = f"{origin}:{label}:{index}:{sides}:{rerolls}:{attempt}"
        number = int.from_bytes(hmac.digest(seed, message.encode(), "sha256")[:8], "big")
        if number < 2**64 - 2**64 % sides:
            return number % sides + 1
        attempt += 1


for entry in entries:
    for roll in [] if entry.get("hidden") else entry["rolls"]:
        for index, (shown, rerolls) in enumerate(zip(roll["faces"], roll["rerolls"], strict=True)):
            assert rerolls == 0 or "replaces" in entry, entry["seq"]
            assert shown == face(entry["origin"], roll["label"], index, roll["sides"], rerolls), entry["seq"]
print("Every public face matches.")
