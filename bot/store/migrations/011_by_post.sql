-- Who plays in each running battle, or is challenged to.
CREATE TABLE players (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    user     TEXT NOT NULL,
    seen     INTEGER NOT NULL,  -- the log's last entry when they last played in their turn
    PRIMARY KEY (table_id, user)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user);

INSERT OR IGNORE INTO players
SELECT t.id, player.value,
       ifnull((SELECT seq FROM entries WHERE table_id = t.id ORDER BY session DESC, seq DESC LIMIT 1), 0)
FROM (SELECT id, state FROM tables WHERE json_valid(state)) AS t,
     json_each(t.state, '$.battle.forces') AS side, json_each(side.value, '$.players') AS player
WHERE player.value NOT GLOB '*[^0-9]*';

INSERT OR IGNORE INTO players
SELECT id, invited, 0
FROM (SELECT id, CASE WHEN json_valid(state) THEN json_extract(state, '$.battle.invited') END AS invited FROM tables)
WHERE invited NOT GLOB '*[^0-9]*';

-- Battles that anybody may join.
CREATE TABLE challenges (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    guild    TEXT
) WITHOUT ROWID;
CREATE INDEX challenges_by_guild ON challenges (guild);

INSERT INTO challenges
SELECT id, guild FROM tables
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.battle.stage') = 'joining' AND json_extract(state, '$.battle.invited') IS NULL END;

-- What a side of a running battle keeps to itself, outside the game. `place` is the side's index, here and below.
CREATE TABLE jottings (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    place    INTEGER NOT NULL,
    note     TEXT NOT NULL DEFAULT '',
    author   TEXT,              -- of the note
    draft    TEXT,              -- a Plan, as JSON
    PRIMARY KEY (table_id, place)
);

-- The time of each side of a running battle. All are in seconds.
CREATE TABLE clocks (
    table_id      TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    place         INTEGER NOT NULL,
    turn          TEXT NOT NULL,     -- its name; '' while the game doesn't wait for the side
    called        INTEGER NOT NULL,  -- whether the call for that has been delivered
    since         REAL,              -- when it last began to run; NULL while it stands
    spent         REAL NOT NULL,     -- on this turn, before that
    reserve_spent REAL NOT NULL,
    missed        INTEGER NOT NULL,  -- turns in a row; with no clock, reminders
    away_until    REAL,
    away_spent    REAL NOT NULL,
    due           REAL,              -- when its time is out, which follows from the rest
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
CREATE INDEX clocks_by_due ON clocks (due) WHERE due IS NOT NULL;

-- Each table's latest turn card, which loses its button when the next comes.
CREATE TABLE turn_cards (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    channel  TEXT NOT NULL,
    message  TEXT NOT NULL,
    card     TEXT NOT NULL  -- as it is to read then, in JSON
);

-- People's own choices, which hold in every server.
CREATE TABLE people (
    user       TEXT PRIMARY KEY,
    notify     TEXT NOT NULL DEFAULT 'ping',
    warned     INTEGER NOT NULL DEFAULT 0,  -- that a DM couldn't reach them
    away_until REAL
) WITHOUT ROWID;

-- Whether a plan or the computer has an order to give. It is apart from `due`, so that a plan puts off no reminder.
ALTER TABLE waits ADD COLUMN for_bot INTEGER NOT NULL DEFAULT 0;
CREATE INDEX waits_for_bot ON waits (for_bot);
