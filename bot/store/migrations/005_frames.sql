-- Each battle that a table has fought or is fighting.
CREATE TABLE battles (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT NOT NULL,
    name     TEXT NOT NULL,
    session  INTEGER NOT NULL,  -- with seq, its first log entry
    seq      INTEGER NOT NULL,
    position TEXT,              -- how it ended, in words; NULL until then
    PRIMARY KEY (table_id, id)
);

-- What a picture of the map showed after each step that changed it.
CREATE TABLE frames (
    table_id  TEXT NOT NULL,
    battle    TEXT NOT NULL,
    viewpoint TEXT NOT NULL,     -- a side; '' for the channel, or ' ' for the whole
    session   INTEGER NOT NULL,  -- with seq, the step's log entry
    seq       INTEGER NOT NULL,
    map       TEXT NOT NULL,     -- its id
    sides     TEXT NOT NULL,     -- a JSON array. A side can hold a person's id, and `marks` never does
    marks     BLOB NOT NULL,     -- all that is drawn on the map, as JSON through zlib
    PRIMARY KEY (table_id, battle, viewpoint, session, seq),
    FOREIGN KEY (table_id, battle) REFERENCES battles ON DELETE CASCADE
);
