-- What Adjutant keeps current in a channel without being asked: a table's board, and its log's mirror.
CREATE TABLE feeds (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind     TEXT NOT NULL,               -- board or mirror
    channel  TEXT NOT NULL,
    session  INTEGER NOT NULL,            -- with seq, the last entry that it has dealt with
    seq      INTEGER NOT NULL,
    message  TEXT,                        -- the board's; NULL until it is posted
    digest   TEXT,                        -- of what the board shows
    trouble  TEXT,                        -- why it is stuck
    told     INTEGER NOT NULL DEFAULT 0,  -- whether the GM has heard of the trouble
    PRIMARY KEY (table_id, kind)
) WITHOUT ROWID;
