// Each admin handler checks some of the web globals, and throws if they are wrong. The vectors are those of the named standards.
import { namespace } from "stemcall";

const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const bytes = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const utf8 = (text) => new TextEncoder().encode(text);
const fromBase64Url = (text) =>
  Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

function same(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected}, but got ${actual}`);
}

async function failsWith(name, action) {
  try {
    await action();
  } catch (error) {
    return same(error.name, name);
  }
  throw new Error(`expected ${name} from ${action}`);
}

const HMAC = { name: "HMAC", hash: "SHA-256" };
const P256 = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const RSA = { modulusLength: 1024, publicExponent: new Uint8Array([1, 0, 1]), hash: "SHA-384", saltLength: 20 };

namespace("Checks", {
  admin: {
    async DigestsOfFips180() {
      const abc = utf8("-abc-").subarray(1, 4);
      same(hex(await crypto.subtle.digest("SHA-1", abc)), "a9993e364706816aba3e25717850c26c9cd0d89d");
      same(
        hex(await crypto.subtle.digest({ name: "sha-256" }, abc)),
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
      );
      same(hex(await crypto.subtle.digest("SHA-384", abc)).slice(0, 32), "cb00753f45a35e8bb5a03d699ac65007");
      same(hex(await crypto.subtle.digest("SHA-512", abc)).slice(0, 32), "ddaf35a193617abacc417349ae204131");
    },

    async HmacOfRfc4231() {
      const key = await crypto.subtle.importKey("raw", utf8("Jefe"), HMAC, true, ["sign", "verify"]);
      const data = utf8("what do ya want for nothing?");
      const mac = await crypto.subtle.sign("HMAC", key, data);
      same(hex(mac), "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
      same(await crypto.subtle.verify("HMAC", key, mac, data), true);
      same(await crypto.subtle.verify("HMAC", key, mac.slice(0, 31), data), false);
      const { kty, k, alg } = await crypto.subtle.exportKey("jwk", key);
      same(
        [kty, k, alg, key.type, key.algorithm.length, key instanceof CryptoKey].join(),
        "oct,SmVmZQ,HS256,secret,32,true",
      );
    },

    async Ed25519OfRfc8032() {
      const seed = "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb";
      const open = "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c";
      const pkcs8 = bytes(`302e020100300506032b657004220420${seed}`);
      const privateKey = await crypto.subtle.importKey("pkcs8", pkcs8, "Ed25519", true, ["sign"]);
      const publicKey = await crypto.subtle.importKey("raw", bytes(open), "Ed25519", true, ["verify"]);
      const signature = await crypto.subtle.sign("Ed25519", privateKey, bytes("72"));
      same(
        hex(signature),
        "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da" +
          "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
      );
      same(await crypto.subtle.verify("Ed25519", publicKey, signature, bytes("72")), true);
      same(hex(fromBase64Url((await crypto.subtle.exportKey("jwk", privateKey)).x)), open);
    },

    async EcdsaOfRfc6979() {
      const point = bytes(
        "0460fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6" +
          "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299",
      );
      const signature = bytes(
        "efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716" +
          "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8",
      );
      const key = await crypto.subtle.importKey("raw", point, P256, true, ["verify"]);
      same(await crypto.subtle.verify(P256, key, signature, utf8("sample")), true);
      same(await crypto.subtle.verify(P256, key, new Uint8Array(64), utf8("sample")), false);
      same(hex(await crypto.subtle.exportKey("raw", key)), hex(point));
      const spki = await crypto.subtle.exportKey("spki", key);
      await failsWith("DataError", () =>
        crypto.subtle.importKey("spki", spki, { ...P256, namedCurve: "P-384" }, true, []),
      );
      point[64] ^= 1;
      await failsWith("DataError", () => crypto.subtle.importKey("raw", point, P256, true, []));
    },

    async RsaOfRfc7515() {
      const n =
        "ofgWCuLjybRlzo0tZWJjNiuSfb4p4fAkd_wWJcyQoTbji9k0l8W26mPddxHmfHQp-Vaw-4qPCJrcS2mJPMEzP1Pt0Bm4d4QlL-yRT-SFd2lZS-" +
        "pCgNMsD1W_YpRPEwOWvG6b32690r2jZ47soMZo9wGzjb_7OMg0LOL-bSf63kpaSHSXndS5z5rexMdbBYUsLA9e-KXBdQOS-UTo7WTBEMa2R2Ca" +
        "pHg665xsmtdVMTBQY4uDZlxvb3qCo5ZwKh9kG4LT6_I5IhlJH7aGhyxXFvUK-DWNmoudF8NAco9_h9iaGNj8q2ethFkMLs91kzk2PAcDTW9gb5" +
        "4h4FRWyuXpoQ";
      const signed =
        "eyJhbGciOiJSUzI1NiJ9.eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ";
      const signature =
        "cC4hiUPoj9Eetdgtv3hF80EGrhuB__dzERat0XF9g2VtQgr9PJbu3XOiZj5RZmh7AAuHIm4Bh-0Qc_lF5YKt_O8W2Fp5jujGbds9uJdbF9CUAr" +
        "7t1dnZcAcQjbKBYNX4BAynRFdiuB--f_nZLgrnbyTyWzO75vRK5h6xBArLIARNPvkSjtQBMHlb1L07Qe7K0GarZRmB_eSN9383LcOLn6_dO--x" +
        "i12jzDwusC-eOkHWEsqtFZESc6BfI7noOPqvhJ1phCnvWh6IeYI2w9QOYEUipUTI8np6LbgGY9Fs98rqVt5AXLIhWkWywlVmtVrBp0igcN_Ioy" +
        "pGlUPQGe77Rw";
      const algorithm = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" };
      const key = await crypto.subtle.importKey("jwk", { kty: "RSA", n, e: "AQAB" }, algorithm, false, ["verify"]);
      same(await crypto.subtle.verify(algorithm, key, fromBase64Url(signature), utf8(signed)), true);
      same(`${key.algorithm.modulusLength} ${key.algorithm.publicExponent}`, "2048 1,0,1");
    },

    async GeneratedKeysSurviveEveryFormat() {
      const curves = ["P-256", "P-384", "P-521"].map((namedCurve) => ({ ...P256, namedCurve }));
      const data = utf8("move");
      for (const algorithm of [
        ...curves,
        "Ed25519",
        { ...RSA, name: "RSA-PSS" },
        { ...RSA, name: "RSASSA-PKCS1-v1_5" },
      ]) {
        const pair = await crypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);
        const copy = async (format, key) =>
          crypto.subtle.importKey(format, await crypto.subtle.exportKey(format, key), algorithm, true, key.usages);
        const privateKey = await copy("jwk", await copy("pkcs8", pair.privateKey));
        const publicKey = await copy("jwk", await copy("spki", pair.publicKey));
        const signature = await crypto.subtle.sign(algorithm, privateKey, data);
        same(await crypto.subtle.verify(algorithm, publicKey, signature, data), true);
        same(await crypto.subtle.verify(algorithm, publicKey, signature, utf8("mode")), false);
        same(await crypto.subtle.verify(algorithm, publicKey, signature.slice(2), data), false);
      }
      same((await crypto.subtle.generateKey(HMAC, false, ["sign"])).algorithm.length, 512);
    },

    async MisuseHasTheStandardsErrors() {
      const { subtle } = crypto;
      const key = await subtle.importKey("raw", utf8("k"), HMAC, false, ["verify"]);
      await failsWith("InvalidAccessError", () => subtle.sign("HMAC", key, utf8("")));
      await failsWith("InvalidAccessError", () => subtle.verify("Ed25519", key, utf8(""), utf8("")));
      await failsWith("InvalidAccessError", () => subtle.exportKey("raw", key));
      await failsWith("NotSupportedError", () => subtle.digest("MD5", utf8("")));
      await failsWith("NotSupportedError", () => subtle.encrypt());
      await failsWith("TypeError", () => subtle.digest("SHA-256", "text"));
      await failsWith("SyntaxError", () => subtle.importKey("raw", utf8("k"), HMAC, false, ["encrypt"]));
      await failsWith("DataError", () => subtle.importKey("raw", utf8(""), HMAC, false, ["sign"]));
      await failsWith("DataError", () => subtle.importKey("pkcs8", utf8("junk"), P256, false, ["sign"]));
      await failsWith("DataError", () => subtle.importKey("jwk", { kty: "oct", k: "aw" }, P256, false, ["sign"]));
      await failsWith("DataError", () =>
        subtle.importKey("jwk", { kty: "oct", k: "aw", alg: "HS1" }, HMAC, false, ["sign"]),
      );
      await failsWith("OperationError", () =>
        subtle.generateKey({ ...RSA, name: "RSA-PSS", modulusLength: 4097 }, false, ["sign"]),
      );
    },

    async RandomValuesFillOnlyTheirView() {
      const words = new Uint32Array(10);
      same(crypto.getRandomValues(words.subarray(1, 9)).length, 8);
      same([words[0], words[9], new Set(words).size > 5].join(), "0,0,true");
      same(crypto.getRandomValues(new BigUint64Array(8192)).byteLength, 65536);
      await failsWith("QuotaExceededError", () => crypto.getRandomValues(new Uint8Array(65537)));
      await failsWith("TypeMismatchError", () => crypto.getRandomValues(new Float32Array(1)));
    },

    async Base64OfRfc4648() {
      const texts = ["", "f", "fo", "foo", "foob", "fooba", "foobar"];
      same(texts.map(btoa).join(), ",Zg==,Zm8=,Zm9v,Zm9vYg==,Zm9vYmE=,Zm9vYmFy");
      same(texts.map(btoa).map(atob).join(), texts.join());
      same(atob(" Z\nh ") + atob("/w"), "f\xff");
      for (const bad of ["Z", "Zg=", "Zg==Zg==", "Z-"]) await failsWith("InvalidCharacterError", () => atob(bad));
      await failsWith("InvalidCharacterError", () => btoa("€"));
    },

    async ExamplesOfTheUrlStandard() {
      for (const [text, base, expected] of [
        ["https:example.org", undefined, "https://example.org/"],
        ["https://example.com/././foo", undefined, "https://example.com/foo"],
        ["\\example\\..\\demo/.\\", "https://example.com/", "https://example.com/demo/"],
        ["https://EXAMPLE.com/../x y", undefined, "https://example.com/x%20y"],
        ["https://faß.example", undefined, "https://xn--fa-hia.example/"],
        ["http://0xffffffff:80", undefined, "http://255.255.255.255/"],
        ["http://[0:0::1]", undefined, "http://[::1]/"],
      ]) {
        same(new URL(text, base).href, expected);
      }
      for (const bad of ["https://ex ample.org/", "example", "https://example.com:demo", "https://a\u200db.example"]) {
        same(URL.canParse(bad), false);
        await failsWith("TypeError", () => new URL(bad));
      }
      const url = new URL("https://example.com/?a=b ~");
      url.searchParams.sort();
      same(url.href, "https://example.com/?a=b+%7E");
      same([...new URLSearchParams({ key: "é" })].join() + new URLSearchParams("k=é"), "key,ék=%C3%A9");
    },
  },
});
