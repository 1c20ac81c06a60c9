package dev.stemcall.host.accounts;

import java.util.List;

/**
 * The account and roles from a verified token, before links and bans are checked.
 *
 * @param identity the token's account, or the one that the {@code login} hook gave
 * @param subject the JWT's own; empty for other tokens
 * @param guest whether nobody has vouched for the identity
 */
public record Credentials(String identity, List<String> roles, String subject, boolean guest) {}
