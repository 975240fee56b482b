CREATE TABLE tables (
    id    TEXT PRIMARY KEY,  -- the channel's
    guild TEXT,
    state TEXT NOT NULL      -- a Table, as JSON
);

-- Only running sessions have a row. The log keeps the public seed once a session ends.
CREATE TABLE seeds (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    public   BLOB NOT NULL,
    secret   BLOB NOT NULL
) WITHOUT ROWID;

CREATE TABLE entries (
    id          INTEGER PRIMARY KEY,
    table_id    TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    session     INTEGER NOT NULL,
    seq         INTEGER NOT NULL,
    interaction TEXT NOT NULL,
    people      TEXT NOT NULL,  -- the ids of everybody it names, each between spaces
    readers     TEXT,           -- the same for who may read a hidden entry; NULL if it is public
    search      TEXT NOT NULL,  -- its text, folded
    body        TEXT NOT NULL   -- an Entry, as JSON
);
CREATE UNIQUE INDEX entries_in_order ON entries (table_id, session, seq);

-- A cache for replay. Slots are reused in a ring, so nothing needs pruning.
CREATE TABLE steps (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    slot     INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    step     TEXT NOT NULL,
    before   TEXT,
    PRIMARY KEY (table_id, slot)
);

-- Requests that wait for a press. They can come before their table has a row.
CREATE TABLE offers (
    id       TEXT PRIMARY KEY,
    table_id TEXT NOT NULL,
    made     REAL NOT NULL,
    body     TEXT NOT NULL
);
CREATE INDEX offers_by_age ON offers (made);

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Servers that the bot is or lately was a member of. One that only has it through a user's install has no row.
CREATE TABLE servers (
    id       TEXT PRIMARY KEY,
    departed TEXT              -- when, written as an entry's time is; NULL while it is a member
) WITHOUT ROWID;
