"""Decodes uploaded text files."""

import math

from rules.core.refusals import Refusal

# What Excel and Notepad save. A roster is too short to tell one 8-bit code page from another.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    """The file's text, without any byte-order mark."""
    from charset_normalizer import from_bytes  # here, as it takes 3 MiB in each process, and few read a file

    # No threshold, as a map's rows of symbols look like noise to the library.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise Refusal("The file isn't text that I can read. Save it as UTF-8 and send it again.")
    return min(map(str, readings), key=len)  # UTF-8 misread as ANSI is longer
