package dev.stemcall.host.session;

/** Accepts or refuses a login. */
public interface LoginHandler {
    /** Logs a new session in, and in time calls {@link Session#welcome} or {@link Session#end}. */
    void arrive(Session session, String token);

    /** False while the token's key is being fetched. */
    default boolean canRecheck(String token) {
        return true;
    }

    /** Throws a {@code Failure} unless the token still lets its bearer be this session's player. */
    void recheck(Session session, String token);
}
