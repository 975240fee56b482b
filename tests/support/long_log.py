"""A log as long as a test or a benchmark wants, without playing it."""

import sqlite3
from contextlib import closing


def lengthen_log(path, table_id, length):
    """Repeat the table's last entry, each time with an origin of its own, until its session has `length` entries."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            """WITH RECURSIVE
                   last AS (SELECT * FROM entries WHERE table_id = ?1 ORDER BY id DESC LIMIT 1),
                   more(n) AS (SELECT seq + 1 FROM last UNION ALL SELECT n + 1 FROM more WHERE n < ?2)
               INSERT INTO entries
               SELECT NULL, table_id, session, n, interaction, people, readers, search,
                      json_set(body, '$.seq', n, '$.origin', '' || abs(random())), version, excluded
               FROM last, more""",
            (table_id, length),
        )
