-- Maps and their background pictures, by digest. A table's JSON holds only a map's id.
-- A map can come before its table has a row.
CREATE TABLE maps (
    table_id TEXT NOT NULL,
    id       TEXT NOT NULL,
    made     REAL NOT NULL,
    content  BLOB NOT NULL,  -- a HexMap as JSON, or a JPEG
    PRIMARY KEY (table_id, id)
);

-- Under fog an entry has a row for each way that it is known. Version 0 is the whole of it.
ALTER TABLE entries ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
-- Those who read a fuller version than this public one, each id between spaces.
ALTER TABLE entries ADD COLUMN excluded TEXT;
DROP INDEX entries_in_order;
CREATE UNIQUE INDEX entries_in_order ON entries (table_id, session, seq, version);
