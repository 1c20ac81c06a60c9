CREATE TABLE stemcall_schema (version INTEGER NOT NULL);
INSERT INTO stemcall_schema VALUES (1);

CREATE TABLE stemcall_values (
    key BLOB PRIMARY KEY,
    version INTEGER NOT NULL,
    held_until INTEGER NOT NULL,
    -- Null in a row that only holds an absent key.
    value BLOB
);
