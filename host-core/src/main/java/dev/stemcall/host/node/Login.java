package dev.stemcall.host.node;

import dev.stemcall.host.session.Session;
import dev.stemcall.wire.Code;
import java.util.List;

/**
 * Who a new session has proved to be.
 *
 * @param tokenAccount the subject of its JWT, which a login hook may have mapped to another account; empty without a JWT
 * @param mayRecur false for a guest without a token, whose account nobody else can have
 */
record Login(Session session, String account, List<String> roles, String tokenAccount, boolean mayRecur) {
    void replace() {
        session.end(Code.REPLACED, "this account has logged in again");
    }
}
