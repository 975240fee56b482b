-- A linked channel reads the log only from its link on. Those that were linked already start at the table's latest link.
ALTER TABLE links ADD COLUMN session INTEGER NOT NULL DEFAULT 0;
ALTER TABLE links ADD COLUMN seq INTEGER NOT NULL DEFAULT 0;
UPDATE links SET (session, seq) = (
    SELECT session, seq FROM entries WHERE table_id = links.table_id AND search LIKE 'session link %'
    UNION ALL SELECT 0, 0 ORDER BY 1 DESC, 2 DESC LIMIT 1
);

-- Between RPG sessions, whoever owns pieces of the Opposition was the GM, and their pieces and the scenes stay theirs.
CREATE TEMP TABLE resting AS
SELECT id, state FROM tables
WHERE CASE WHEN json_valid(state)
    THEN json_extract(state, '$.game') = 'rpg' AND json_extract(state, '$.session') IS NULL END;

CREATE TEMP TABLE held AS
SELECT resting.id AS table_id, piece.key AS piece, piece.value AS card
FROM resting, json_each(state, '$.pieces') AS piece
UNION
SELECT resting.id, piece.key, piece.value
FROM resting, json_each(state, '$.off_stage') AS stage, json_each(stage.value, '$.pieces') AS piece;
CREATE INDEX temp.held_by_table ON held (table_id);

CREATE TEMP TABLE gms AS
SELECT DISTINCT table_id, json_extract(card, '$.owner') AS gm FROM held
WHERE json_extract(card, '$.side') = 'Opposition' AND json_extract(card, '$.owner') NOT LIKE 'computer%';
CREATE INDEX temp.gms_by_table ON gms (table_id);

UPDATE tables SET state = json_set(state, '$.seals', json_array(json_object(
    'gms', json((SELECT json_group_array(gm) FROM gms WHERE table_id = tables.id)),
    'pieces', json((
        SELECT json_group_array(DISTINCT piece) FROM held
        WHERE table_id = tables.id
            AND json_extract(card, '$.owner') IN (SELECT gm FROM gms WHERE table_id = tables.id)
            AND (json_extract(card, '$.side') != 'Players' OR json_extract(card, '$.hidden')
                OR json_extract(card, '$.notes') != '')
    )),
    'scenes', json((SELECT json_group_array(key) FROM json_each(state, '$.off_stage')))
))) WHERE id IN (SELECT table_id FROM gms);

DROP TABLE resting;
DROP TABLE held;
DROP TABLE gms;
