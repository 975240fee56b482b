-- Each table whose kept turns wait for somebody.
CREATE TABLE waits (
    table_id  TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    due       REAL,             -- when to remind them, or to see that the computer has played; NULL after the last time
    reminders INTEGER NOT NULL  -- sent since the wait began
);

CREATE INDEX waits_by_due ON waits (due);
