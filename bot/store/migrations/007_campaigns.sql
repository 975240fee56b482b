-- Each person's own characters and vehicles, which belong to no table.
CREATE TABLE shelf (
    user  TEXT NOT NULL,
    key   TEXT NOT NULL,  -- its name, folded
    piece TEXT NOT NULL,  -- as JSON
    PRIMARY KEY (user, key)
);

-- Channels that play at another channel's table.
CREATE TABLE links (
    channel  TEXT PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
) WITHOUT ROWID;
