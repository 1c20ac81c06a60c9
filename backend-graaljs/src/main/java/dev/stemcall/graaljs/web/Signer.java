package dev.stemcall.graaljs.web;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.ECPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import javax.crypto.Mac;

/**
 * Signs and verifies with one key.
 *
 * @param algorithm its name in Web Cryptography
 * @param hash such as SHA-256; empty for Ed25519
 * @param saltBytes for RSA-PSS
 */
public record Signer(String algorithm, String hash, int saltBytes, KeyMaterial material) {
    byte[] sign(byte[] data, SecureRandom random) throws GeneralSecurityException {
        if (algorithm.equals("HMAC")) {
            return mac(data);
        }
        Signature signature = signature();
        signature.initSign((PrivateKey) material.key(), random);
        signature.update(data);
        return signature.sign();
    }

    boolean verify(byte[] claimed, byte[] data) throws GeneralSecurityException {
        if (algorithm.equals("HMAC")) {
            return MessageDigest.isEqual(mac(data), claimed);
        } else if (material.key() instanceof ECPublicKey ec
                && claimed.length != 2 * KeyFormats.coordinateBytes(ec.getParams())) {
            return false;
        }
        Signature signature = signature();
        signature.initVerify((PublicKey) material.key());
        signature.update(data);
        try {
            return signature.verify(claimed);
        } catch (SignatureException malformed) {
            return false;
        }
    }

    private byte[] mac(byte[] data) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("Hmac" + hash.replace("-", ""));
        mac.init(material.key());
        return mac.doFinal(data);
    }

    private Signature signature() throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (algorithm) {
                    case "ECDSA" -> hash.replace("-", "") + "withECDSAinP1363Format";
                    case "RSASSA-PKCS1-v1_5" -> hash.replace("-", "") + "withRSA";
                    case "RSA-PSS" -> "RSASSA-PSS";
                    default -> algorithm;
                });
        if (algorithm.equals("RSA-PSS")) {
            signature.setParameter(new PSSParameterSpec(
                    hash, "MGF1", new MGF1ParameterSpec(hash), saltBytes, PSSParameterSpec.TRAILER_FIELD_BC));
        }
        return signature;
    }
}
