-- Each game's own state moves under "games", and whatever waits for a person becomes one of the table's "decisions".
-- A table that isn't JSON is left as it is.

-- An Again button on an attack pointed into the table. A step that one made gets the attack itself,
UPDATE steps SET step = json_set(step, '$.action', coalesce(json_extract(
    before, '$.battlefield.last_attacks."' || json_extract(substr(json_extract(step, '$.action'), 12), '$.by') || '"'
), '')) WHERE json_valid(step) AND json_valid(before) AND json_extract(step, '$.action') LIKE 'AttackAgain{%';

-- and the buttons that are still live get a saved request, which lasts until its session ends.
INSERT OR IGNORE INTO offers
SELECT key || json_extract(substr(value, 7), '$.target'), tables.id, 1e12,
       json_object('actor', json_object('id', '', 'name', ''), 'request', '' || value, 'awaits', 'press')
FROM tables, json_each(CASE WHEN json_valid(state) THEN state ELSE '{}' END, '$.battlefield.last_attacks');

-- The tables, and the copies of them that replay starts from.
CREATE TEMP TABLE states AS
SELECT id AS table_id, NULL AS slot, state FROM tables WHERE json_valid(state)
UNION ALL
SELECT table_id, slot, before FROM steps WHERE json_valid(before);
CREATE INDEX temp.states_by_place ON states (table_id, slot);

CREATE TEMP TABLE waiting AS
SELECT table_id, slot, json_set(value, '$.kind', 'defence') AS decision
FROM states, json_each(state, '$.battlefield.declarations')
UNION ALL
SELECT table_id, slot, json_set(value, '$.kind', 'story', '$.id', key)
FROM states, json_each(state, '$.session.stories') WHERE type = 'object'
UNION ALL
SELECT table_id, NULL, json_object(
    'kind', 'consent', 'id', id, 'asker', json_extract(body, '$.actor'), 'request', json_extract(body, '$.request')
) FROM offers WHERE json_valid(body) AND json_extract(body, '$.awaits') = 'agreement';
CREATE INDEX temp.waiting_by_place ON waiting (table_id, slot);

DELETE FROM offers WHERE json_valid(body) AND json_extract(body, '$.awaits') = 'agreement';

UPDATE states SET state = json_remove(
    json_set(
        state,
        '$.games', json_object(
            'heavy_gear', json_set(
                json_remove(json_extract(state, '$.battlefield'), '$.declarations', '$.last_attacks'),
                '$.kind', 'heavy_gear'
            ),
            'stargrunt', json_object('kind', 'stargrunt', 'spots', json_extract(state, '$.breaches'))
        ),
        '$.decisions', json((
            SELECT json_group_array(json(decision)) FROM waiting
            WHERE waiting.table_id = states.table_id AND waiting.slot IS states.slot
        ))
    ),
    '$.battlefield', '$.breaches', '$.session.stories'
);

-- A side's force counts as prepared if one of its players has added or imported pieces at that table.
UPDATE states SET state = json_set(state, '$.prepared_sides', json((
    SELECT json_group_array(DISTINCT json_extract(value, '$.side')) FROM json_each(state, '$.pieces')
    WHERE json_extract(value, '$.owner') IN (
        SELECT json_extract(body, '$.actor') FROM entries
        WHERE entries.table_id = states.table_id AND (search LIKE 'add %' OR search LIKE 'roster import %')
    )
))) WHERE slot IS NULL;

UPDATE tables SET state = (SELECT state FROM states WHERE table_id = tables.id AND slot IS NULL)
WHERE json_valid(state);
UPDATE steps SET before = (SELECT state FROM states WHERE table_id = steps.table_id AND slot = steps.slot)
WHERE json_valid(before);

DROP TABLE states;
DROP TABLE waiting;
