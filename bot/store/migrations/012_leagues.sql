CREATE TABLE leagues (
    id      INTEGER PRIMARY KEY,
    guild   TEXT NOT NULL,
    channel TEXT NOT NULL,
    state   TEXT NOT NULL,               -- a League, as JSON
    settled INTEGER NOT NULL DEFAULT 0,  -- whether it is over, with nothing left to do or to post
    message TEXT,                        -- its standings'; NULL until they are posted
    digest  TEXT,                        -- of what those show
    told    TEXT NOT NULL DEFAULT ''     -- the occasion of its latest news
);
CREATE INDEX leagues_by_channel ON leagues (channel);

-- Each member's force. It is kept apart from the league, all of which is public.
CREATE TABLE league_forces (
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user   TEXT NOT NULL,
    force  TEXT NOT NULL,  -- a Contingent, as JSON
    PRIMARY KEY (league, user)
);

-- Written in the commit that ends a league's battle, and deleted in the one that enters it in the league.
CREATE TABLE league_reports (
    league   INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    table_id TEXT NOT NULL,
    report   TEXT NOT NULL,  -- as JSON
    PRIMARY KEY (league, table_id)
);

-- Each battle that was finished in a server, in order. One goes with its league if it has one, or else with its table.
CREATE TABLE results (
    id       INTEGER PRIMARY KEY,
    guild    TEXT NOT NULL,
    table_id TEXT NOT NULL,
    league   INTEGER REFERENCES leagues ON DELETE CASCADE,
    played   TEXT NOT NULL  -- as JSON
);
CREATE INDEX results_by_guild ON results (guild);
CREATE INDEX results_by_table ON results (table_id);
