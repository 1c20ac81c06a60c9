CREATE TABLE stemcall_schema (version integer NOT NULL);
INSERT INTO stemcall_schema VALUES (1);

CREATE TABLE stemcall_values (
    key bytea PRIMARY KEY,
    version bigint NOT NULL,
    held_until bigint NOT NULL,
    -- Null in a row that only holds an absent key.
    value bytea
);

-- The counters are rows and not sequences, which skip ahead after a crash: node ids must stay small.
CREATE TABLE stemcall_clusters (
    cluster text PRIMARY KEY,
    last_node bigint NOT NULL DEFAULT 0,
    last_fence bigint NOT NULL DEFAULT 0
);

CREATE TABLE stemcall_nodes (
    cluster text,
    node bigint,
    expires timestamptz NOT NULL,
    PRIMARY KEY (cluster, node)
);

-- The key is the name's hash, because an index entry has a size limit and a name has none.
CREATE TABLE stemcall_claims (
    cluster text,
    name_hash bytea,
    name bytea NOT NULL,
    holder bigint NOT NULL,
    fence bigint NOT NULL,
    PRIMARY KEY (cluster, name_hash),
    FOREIGN KEY (cluster, holder) REFERENCES stemcall_nodes ON DELETE CASCADE
);
CREATE INDEX ON stemcall_claims (cluster, holder);

-- Every operation on leases starts here. It takes the cluster's lock and deletes the expired nodes with their claims,
-- so that afterwards a row means a live node, and no clock that is set back can revive one.
CREATE FUNCTION stemcall_settle(the_cluster text) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(x'5354454c'::integer, hashtext(the_cluster));
    DELETE FROM stemcall_nodes WHERE cluster = the_cluster AND expires <= clock_timestamp();
$$;

CREATE FUNCTION stemcall_join(the_cluster text, ttl_ms bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT stemcall_settle(the_cluster);
    INSERT INTO stemcall_clusters AS c (cluster, last_node) VALUES (the_cluster, 1)
        ON CONFLICT (cluster) DO UPDATE SET last_node = c.last_node + 1;
    INSERT INTO stemcall_nodes
        SELECT cluster, last_node, clock_timestamp() + ttl_ms * interval '1 ms'
        FROM stemcall_clusters WHERE cluster = the_cluster
        RETURNING node;
$$;

CREATE FUNCTION stemcall_renew(the_cluster text, the_node bigint, ttl_ms bigint) RETURNS SETOF bigint LANGUAGE sql AS $$
    SELECT stemcall_settle(the_cluster);
    UPDATE stemcall_nodes SET expires = clock_timestamp() + ttl_ms * interval '1 ms'
        WHERE cluster = the_cluster AND node = the_node;
    SELECT node FROM stemcall_nodes WHERE cluster = the_cluster ORDER BY node;
$$;

CREATE FUNCTION stemcall_leave(the_cluster text, the_node bigint) RETURNS void LANGUAGE sql AS $$
    SELECT stemcall_settle(the_cluster);
    DELETE FROM stemcall_nodes WHERE cluster = the_cluster AND node = the_node;
$$;

CREATE FUNCTION stemcall_release(the_cluster text, the_name bytea, the_holder bigint) RETURNS void LANGUAGE sql AS $$
    SELECT stemcall_settle(the_cluster);
    DELETE FROM stemcall_claims WHERE cluster = the_cluster AND name_hash = sha256(the_name) AND holder = the_holder;
$$;

-- Node 0 is nobody: a claim is a transfer from it, and a transfer to it only looks.
CREATE FUNCTION stemcall_transfer(the_cluster text, the_name bytea, from_node bigint, to_node bigint)
RETURNS TABLE (holder bigint, fence bigint) LANGUAGE sql AS $$
    SELECT stemcall_settle(the_cluster);
    WITH allowed AS (
        UPDATE stemcall_clusters SET last_fence = last_fence + 1
        WHERE cluster = the_cluster
            AND EXISTS (SELECT FROM stemcall_nodes WHERE cluster = the_cluster AND node = to_node)
            AND from_node = coalesce(
                (SELECT holder FROM stemcall_claims WHERE cluster = the_cluster AND name_hash = sha256(the_name)), 0)
        RETURNING last_fence
    )
    INSERT INTO stemcall_claims SELECT the_cluster, sha256(the_name), the_name, to_node, last_fence FROM allowed
        ON CONFLICT (cluster, name_hash) DO UPDATE SET holder = excluded.holder, fence = excluded.fence;
    SELECT holder, fence FROM stemcall_claims WHERE cluster = the_cluster AND name_hash = sha256(the_name);
$$;

-- The last statement of a node's write. Its lock keeps the node's row from being deleted until the commit, so whoever
-- finds the node dead also sees all that it wrote. A renewal changes no key, and doesn't wait for that lock.
CREATE FUNCTION stemcall_keep_lease(the_cluster text, the_node bigint, label bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM stemcall_nodes
        WHERE cluster = the_cluster AND node = the_node AND expires > clock_timestamp() FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE 'node % has lost its lease', the_node USING ERRCODE = 'SC001', DETAIL = label;
    END IF;
END
$$;
