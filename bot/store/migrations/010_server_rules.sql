-- The house rules that each server's tables start from.
CREATE TABLE server_rules (
    server TEXT PRIMARY KEY,
    rules  TEXT NOT NULL  -- as JSON
);
