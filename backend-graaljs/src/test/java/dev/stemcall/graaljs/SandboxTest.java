package dev.stemcall.graaljs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    @Test
    void theGlobalsAreEcmaScriptsAndTheListedOnes() {
        assertThat(
                        Scripts.evaluate(
                                "return Object.getOwnPropertyNames(globalThis).filter(n => /^[a-z_$]/.test(n)).sort().join(' ')"))
                .isEqualTo(
                        "$stemcallAwait atob btoa clearInterval clearTimeout console crypto decodeURI decodeURIComponent encodeURI encodeURIComponent"
                                + " escape eval globalThis isFinite isNaN parseFloat parseInt performance queueMicrotask"
                                + " self setInterval setTimeout structuredClone undefined unescape");
        assertThat(
                        Scripts.evaluate(
                                "return ['Java', 'Packages', 'Polyglot', 'Graal', 'JavaImporter', 'Worker'].filter(n => n in globalThis).join()"))
                .isEmpty();
    }

    @Test
    void anErrorFromTheHostIsAnOrdinaryError() {
        assertThat(Scripts.evaluate("""
                try { Host.players } catch (e) { return [e instanceof Error, e.message, typeof e.getClass].join() }""")).isEqualTo("true,there is no world,undefined");
    }

    @Test
    void aHostObjectThatAScriptGetsHoldOfHasNoMembers() {
        assertThat(Scripts.evaluate("""
                const seen = [];
                const isArray = Array.isArray;
                Array.isArray = (value) => (seen.push(value), isArray(value));
                Host.ClientCall;
                return [seen.length > 0, ...seen.flatMap((value) => [value.getClass, value.class, value.send])].join("")""")).isEqualTo("true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/stemcall/bridge.js",
                "../stemcall/inbound.js",
                "node:fs",
                "fs",
                "./absent.js",
                "file:///scripts/absent.js"
            })
    void onlyScriptsAndThePublicModulesCanBeImported(String specifier) {
        assertThat(Scripts.evaluate("return import('" + specifier + "').then(() => 'imported', () => 'refused')"))
                .isEqualTo("refused");
    }

    @Test
    void jsonIsImportedOnlyFromInsideTheFolder(@TempDir Path project) throws IOException {
        Path folder = Files.createDirectory(project.resolve("scripts"));
        Files.writeString(folder.resolve("prices.json"), "\uFEFF{\"sword\": 5}");
        Files.writeString(folder.resolve(".hidden.json"), "{\"sword\": 6}");
        Files.createSymbolicLink(
                folder.resolve("link.json"), Files.writeString(project.resolve("outside.json"), "{\"sword\": 7}"));
        String script = """
                import { namespace } from "stemcall";
                import prices from "./prices.json" with { type: "json" };
                const price = (path) => import(path, { with: { type: "json" } }).then((m) => m.default.sword, () => "no");
                namespace("Main", { admin: { async Run() {
                  const others = ["./.hidden.json", "./link.json", "../outside.json", "%s"].map(price);
                  return [prices.sword, ...await Promise.all(others)].join();
                } } });""".formatted(project.resolve("outside.json"));
        try (Scripts scripts = new Scripts(folder, false, "Main.js", script)) {
            assertThat(scripts.run("Run").join()).isEqualTo("5,no,no,no,no");
        }
    }
}
