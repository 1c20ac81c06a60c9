-- The one row says who last took the database: a lone host, or a cluster.
CREATE TABLE stemcall_host (id bytea NOT NULL, description bytea NOT NULL);
INSERT INTO stemcall_host VALUES ('', '');

-- Gives null if this session now shares the lock of host the_id, and otherwise describes the host that has it. The
-- advisory lock ends with the session, so a crash frees it. The row tells a host that reconnects whether another has
-- been here meanwhile.
CREATE FUNCTION stemcall_lock(the_id bytea, the_description bytea, held_before boolean) RETURNS bytea
LANGUAGE plpgsql AS $$
DECLARE
    holder stemcall_host;
    space integer := x'53544548'::integer;
    game integer := hashtext(current_schema());
BEGIN
    SELECT * INTO STRICT holder FROM stemcall_host FOR UPDATE;
    IF holder.id <> the_id THEN
        IF held_before OR NOT pg_try_advisory_xact_lock(space, game) THEN
            RETURN holder.description;
        END IF;
        UPDATE stemcall_host SET
            id = the_id,
            description = the_description || convert_to(coalesce(', on ' || host(inet_client_addr()), ''), 'UTF8');
    END IF;
    PERFORM pg_advisory_lock_shared(space, game);
    RETURN NULL;
END
$$;

-- Some services publish a whole schema over HTTP, and grant their anonymous role every new table and function. Row
-- security with no policy admits only the owner, even after a later grant. It doesn't cover TRUNCATE or functions, so
-- the grants go too.
DO $$
DECLARE
    command text;
BEGIN
    FOR command IN
        WITH ours AS (
            SELECT 'TABLE' AS kind, oid::regclass::text AS name, relowner AS owner, relacl AS acl
            FROM pg_class
            WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND relkind = 'r'
                AND relname ~ ('^stemcall_(schema|values|clusters|nodes|claims|host|saved|writers|counters|calls|'
                    'once_keys|boards|scores|rank_pages|ended_periods|identities|bans|probe)$')
            UNION ALL
            SELECT 'FUNCTION', oid::regprocedure::text, proowner, coalesce(proacl, acldefault('f', proowner))
            FROM pg_proc
            WHERE pronamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
                AND proname ~ '^stemcall_(settle|join|renew|leave|release|transfer|keep_lease|lock)$'
        )
        SELECT format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', name) FROM ours WHERE kind = 'TABLE'
        UNION
        SELECT format(
            'REVOKE ALL ON %s %s FROM %s CASCADE',
            kind, name, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
        FROM ours, aclexplode(acl) WHERE grantee <> owner
    LOOP
        EXECUTE command;
    END LOOP;
END
$$;
