package dev.stemcall.graaljs.web;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.utils.ECChecks;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.util.Base64URL;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.EdECPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.text.ParseException;
import java.util.Arrays;
import java.util.HexFormat;

/** Reads and writes keys as raw, spki, pkcs8 and jwk. A JSON Web Key is given as its text, in UTF-8. */
final class KeyFormats {
    /** What stands before an Ed25519 key's 32 bytes in its SubjectPublicKeyInfo. */
    private static final String ED25519_HEADER = "302a300506032b6570032100";

    private static final int ED25519_BYTES = 32;
    private static final byte UNCOMPRESSED = 4;

    private KeyFormats() {}

    static KeyMaterial read(String family, String format, byte[] bytes) throws GeneralSecurityException {
        KeyMaterial read = new KeyMaterial(
                family,
                switch (format) {
                    case "spki" -> factory(family).generatePublic(new X509EncodedKeySpec(bytes));
                    case "pkcs8" -> factory(family).generatePrivate(new PKCS8EncodedKeySpec(bytes));
                    case "raw" -> readRaw(family, bytes);
                    default -> readJwk(family, new String(bytes, StandardCharsets.UTF_8));
                });
        if (read.key() instanceof java.security.interfaces.ECKey ec
                && !Curve.parse(family).equals(Curve.forECParameterSpec(ec.getParams()))) {
            throw new InvalidKeyException("the key is for another curve than " + family);
        } else if (read.key() instanceof ECPublicKey ec && !ECChecks.isPointOnCurve(ec, ec.getParams())) {
            throw new InvalidKeyException("the key is not a point of " + family);
        } else if (family.equals("RSA")) {
            // Without its public exponent, a private key can't be described.
            var _ = read.publicHalf();
        }
        return read;
    }

    static byte[] write(KeyMaterial material, String format) throws GeneralSecurityException {
        byte[] encoded = material.key().getEncoded();
        if (format.equals("jwk")) {
            return toJwk(material).toJSONString().getBytes(StandardCharsets.UTF_8);
        } else if (format.equals("raw") && !material.family().equals("HMAC")) {
            int length =
                    material.key() instanceof ECPublicKey ec ? 1 + 2 * coordinateBytes(ec.getParams()) : ED25519_BYTES;
            return Arrays.copyOfRange(encoded, encoded.length - length, encoded.length);
        }
        return encoded;
    }

    static int coordinateBytes(ECParameterSpec curve) {
        return Math.ceilDiv(curve.getCurve().getField().getFieldSize(), 8);
    }

    private static Key readRaw(String family, byte[] bytes) throws GeneralSecurityException {
        if (family.equals("HMAC")) {
            return KeyMaterial.secret(bytes).key();
        } else if (family.equals("Ed25519")) {
            if (bytes.length != ED25519_BYTES) {
                throw new InvalidKeyException("an Ed25519 key has " + ED25519_BYTES + " bytes, not " + bytes.length);
            }
            byte[] spki =
                    HexFormat.of().parseHex(ED25519_HEADER + HexFormat.of().formatHex(bytes));
            return factory(family).generatePublic(new X509EncodedKeySpec(spki));
        }
        ECParameterSpec curve = Curve.parse(family).toECParameterSpec();
        int size = coordinateBytes(curve);
        if (bytes.length != 1 + 2 * size || bytes[0] != UNCOMPRESSED) {
            throw new InvalidKeyException("a raw " + family + " key is the byte 4 and then " + 2 * size + " more");
        }
        return PublicKeys.at(
                new ECPoint(new BigInteger(1, bytes, 1, size), new BigInteger(1, bytes, 1 + size, size)), curve);
    }

    private static Key readJwk(String family, String json) throws GeneralSecurityException {
        try {
            return switch (JWK.parse(json)) {
                case OctetSequenceKey secret when family.equals("HMAC") -> readRaw(family, secret.toByteArray());
                case RSAKey rsa when family.equals("RSA") -> rsa.isPrivate() ? rsa.toPrivateKey() : rsa.toPublicKey();
                case ECKey ec when family.startsWith("P-") -> ec.isPrivate() ? ec.toPrivateKey() : ec.toPublicKey();
                case OctetKeyPair pair
                when family.equals(pair.getCurve().getName()) ->
                    pair.isPrivate()
                            ? factory(family)
                                    .generatePrivate(
                                            new EdECPrivateKeySpec(NamedParameterSpec.ED25519, pair.getDecodedD()))
                            : readRaw(family, pair.getDecodedX());
                default -> throw new InvalidKeyException("the key's kty or crv is not that of " + family);
            };
        } catch (ParseException | JOSEException e) {
            throw new InvalidKeyException(e.getMessage(), e);
        }
    }

    private static JWK toJwk(KeyMaterial material) throws GeneralSecurityException {
        PrivateKey secret = material.key() instanceof PrivateKey key ? key : null;
        KeyMaterial open = material.publicHalf();
        return switch (open.key()) {
            case RSAPublicKey rsa -> new RSAKey.Builder(rsa).privateKey(secret).build();
            case ECPublicKey ec ->
                new ECKey.Builder(Curve.parse(material.family()), ec)
                        .privateKey(secret)
                        .build();
            case PublicKey _ ->
                new OctetKeyPair.Builder(Curve.Ed25519, Base64URL.encode(write(open, "raw")))
                        .d(
                                secret instanceof EdECPrivateKey ed
                                        ? Base64URL.encode(ed.getBytes().orElseThrow())
                                        : null)
                        .build();
            default -> new OctetSequenceKey.Builder(open.key().getEncoded()).build();
        };
    }

    private static KeyFactory factory(String family) throws GeneralSecurityException {
        return KeyFactory.getInstance(KeyMaterial.jdkName(family));
    }
}
