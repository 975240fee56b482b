-- The side's latest hint, as JSON, with the position that it is for.
ALTER TABLE jottings ADD COLUMN hint TEXT;
