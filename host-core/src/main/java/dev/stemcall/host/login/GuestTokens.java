package dev.stemcall.host.login;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/** Guests. An account is a hash of its token, so knowing the account does not help anyone log in to it. */
final class GuestTokens implements Authenticator {
    private static final int MIN_TOKEN_CHARACTERS = 16;
    private static final int ACCOUNT_BYTES = 16;

    private final SecureRandom random = new SecureRandom();

    @Override
    public boolean usesJwt() {
        return false;
    }

    @Override
    public boolean isGuest(String token) {
        return true;
    }

    @Override
    public Identity verify(String token) {
        if (!token.isEmpty() && token.length() < MIN_TOKEN_CHARACTERS) {
            throw new Failure(
                    Code.UNAUTHENTICATED,
                    "a guest's token must be empty, or a random text of at least " + MIN_TOKEN_CHARACTERS
                            + " characters");
        }
        byte[] hash = token.isEmpty() ? randomBytes() : sha256(token);
        return new Identity(Identity.GUEST_PREFIX + HexFormat.of().formatHex(hash, 0, ACCOUNT_BYTES), Set.of(), null);
    }

    private byte[] randomBytes() {
        byte[] bytes = new byte[ACCOUNT_BYTES];
        random.nextBytes(bytes);
        return bytes;
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
