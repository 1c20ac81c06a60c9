package dev.stemcall.host.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.KeyUse;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.fetch.Fetcher;
import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.Settings;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The identity provider's JSON Web Key Set, at {@code auth.jwks_url}. */
final class KeyServer {
    /** With the wait for its turn, a fetch fits into the default {@code timeouts.login_ms}. */
    private static final int TIMEOUT_MILLIS = 4000;

    /** Names that public DNS never has: a single label, or one under a private suffix. */
    private static final Pattern PRIVATE_NAME = Pattern.compile("[^.]+|.*\\.(localhost|local|internal|svc)");

    private static final JWKMatcher FOR_SIGNATURES = new JWKMatcher.Builder()
            .keyTypes(KeyType.RSA, KeyType.EC)
            .keyUses(KeyUse.SIGNATURE, null)
            .build();

    private final Settings settings;
    private final HttpUrl url;

    KeyServer(Settings settings) {
        HttpUrl parsed = HttpUrl.parse(settings.auth().jwksUrl());
        if (parsed == null || !(parsed.isHttps() || isPrivate(parsed.host()))) {
            throw new BadSetting("auth.jwks_url must be an https URL, or an http URL on a private network;"
                    + " otherwise an attacker could replace the keys in transit");
        }
        this.settings = settings;
        this.url = parsed;
    }

    private static boolean isPrivate(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        return literal == null
                ? PRIVATE_NAME.matcher(host).matches()
                : literal.isLoopbackAddress() || literal.isSiteLocalAddress();
    }

    /** Blocks. */
    List<SigningKey> fetch() {
        try (Fetcher fetcher = new Fetcher(settings)) {
            FetchResponse response = fetcher.fetch(url.toString(), Map.of("timeout", TIMEOUT_MILLIS))
                    .join();
            if (!response.ok()) {
                throw fault("answered with status " + response.status());
            }
            List<SigningKey> keys = new ArrayList<>();
            for (JWK key : JWKSet.parse(response.text()).filter(FOR_SIGNATURES).getKeys()) {
                keys.add(SigningKey.of(key.getKeyID(), ((AsymmetricJWK) key).toPublicKey()));
            }
            if (keys.isEmpty()) {
                throw fault("has no RSA or EC key for signatures");
            }
            return keys;
        } catch (CompletionException e) {
            throw fault("can't be reached (" + e.getCause() + ")");
        } catch (ParseException | JOSEException e) {
            throw fault("is not a JSON Web Key Set (" + e.getMessage() + ")");
        }
    }

    private static IllegalStateException fault(String what) {
        return new IllegalStateException("auth.jwks_url " + what);
    }
}
