-- Cards that were stored with their change, and that Discord hasn't yet taken.
CREATE TABLE outbox (
    id       TEXT PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel  TEXT NOT NULL,     -- where the change was made
    call     TEXT NOT NULL,     -- the id of the command or press that made it
    reader   TEXT,              -- who alone may read it; NULL for the channel
    calls    INTEGER NOT NULL,  -- whether it asks somebody to answer, and so can go out of date
    made     REAL NOT NULL,
    card     TEXT NOT NULL      -- as JSON
);

CREATE INDEX outbox_by_table ON outbox (table_id);

-- The ids of the Discord applications that have used this file, with spaces between.
INSERT INTO facts
SELECT 'application', ids FROM (
    SELECT group_concat(replace(name, 'commands of ', ''), ' ') AS ids FROM facts WHERE name LIKE 'commands of %'
) WHERE ids IS NOT NULL;
