-- Names are UTF-8 in bytea columns, so that no collation has a say in their order. Flags are 0 or 1.

-- Entity 0 is the owner itself.
CREATE TABLE stemcall_saved (
    owner bytea NOT NULL,
    entity bigint NOT NULL,
    property bytea NOT NULL,
    value bytea NOT NULL,
    PRIMARY KEY (owner, entity, property)
);

-- Each writer's last commit, by which a repeated commit is recognized.
CREATE TABLE stemcall_writers (writer bytea PRIMARY KEY, sequence bigint NOT NULL);

CREATE TABLE stemcall_counters (name bytea PRIMARY KEY, last_value bigint NOT NULL);

CREATE TABLE stemcall_calls (id bigint PRIMARY KEY, account bytea NOT NULL, payload bytea NOT NULL);
CREATE INDEX stemcall_calls_by_account ON stemcall_calls (account, id);

CREATE TABLE stemcall_once_keys (
    account bytea NOT NULL,
    key bytea NOT NULL,
    used_at bigint NOT NULL,
    PRIMARY KEY (account, key)
);
CREATE INDEX stemcall_once_keys_by_age ON stemcall_once_keys (used_at);

-- last_number counts both the board's scores, which breaks ties, and the pages of its tree.
CREATE TABLE stemcall_boards (
    name bytea NOT NULL,
    period bigint NOT NULL,
    division bytea NOT NULL,
    id bigint NOT NULL UNIQUE,
    lowest bigint NOT NULL,
    last_number bigint NOT NULL,
    PRIMARY KEY (name, period, division)
);

-- sort_key starts with the board's id, and orders its entries by rank.
CREATE TABLE stemcall_scores (
    account bytea NOT NULL,
    board bigint NOT NULL,
    sort_key bytea NOT NULL UNIQUE,
    score double precision NOT NULL,
    data bytea,
    PRIMARY KEY (account, board)
);

CREATE TABLE stemcall_rank_pages (
    board bigint NOT NULL,
    page bigint NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (board, page)
);

CREATE TABLE stemcall_ended_periods (name bytea NOT NULL, period bigint NOT NULL, PRIMARY KEY (name, period));

CREATE TABLE stemcall_identities (identity bytea PRIMARY KEY, account bytea NOT NULL, retired bigint NOT NULL);
CREATE INDEX stemcall_links ON stemcall_identities (account) WHERE account <> identity;

CREATE TABLE stemcall_bans (account bytea PRIMARY KEY, reason bytea NOT NULL, until bigint NOT NULL);

-- Empty, except while a host tests whether there is room to write.
CREATE TABLE stemcall_probe (filler bytea NOT NULL);

UPDATE stemcall_schema SET version = 2;
