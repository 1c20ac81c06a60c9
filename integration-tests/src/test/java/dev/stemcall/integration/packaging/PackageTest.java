package dev.stemcall.integration.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Archive;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.Texts;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The archive, unpacked away from the checkout, under a name and in a locale that make trouble for Java. */
class PackageTest {
    private static final String ENTER =
            "export LC_ALL=C LANG=C; cd 'Zoë & mes jeux'; PATH=\"$PWD/stemcall/bin:$PATH\"\n";
    private static final Project PROJECT = new Project();

    @BeforeAll
    static void unpack() {
        PROJECT.run("mkdir 'Zoë & mes jeux'\n" + ENTER + "tar -xzf " + Archive.quoted());
    }

    @AfterAll
    static void remove() {
        PROJECT.close();
    }

    @Test
    void aNewJavaScriptProjectPassesItsTestsAndAnswersFromCompiledCode() {
        assertThat(PROJECT.run(ENTER + "stemcall init 'été 1' --lang js; cd 'été 1'; stemcall test --nodes 2"))
                .contains("wrote été 1/scripts/Lobby.js", "2 passed, 0 failed");

        Launched host = PROJECT.shell(ENTER + "cd 'été 1'; exec stemcall run");
        assertThat(PROJECT.run(ENTER + "stemcall call --port " + host.port() + " Greet Zoë"))
                .isEqualTo("\"Hello, Zoë!\"\n");
        assertThat(host.output()).contains("JavaScript is compiled");
        assertThat(host.terminate()).isZero();
    }

    @Test
    void aNewGroovyProjectPassesItsTestsAndCompilesAsItsEditorModuleSays() {
        assertThat(PROJECT.run(ENTER + "stemcall init 'été 2' --lang groovy; cd 'été 2'; stemcall test --nodes 2"))
                .contains("2 passed, 0 failed");

        assertThat(PROJECT.run(ENTER + """
                cd 'été 2'
                folders=$(sed -n 's|.*sourceFolder url="file://$MODULE_DIR$/\\([^"]*\\)".*|\\1|p' .idea/scripts.iml)
                jars=$(sed -n 's|.*jarDirectory url="file://\\([^"]*\\)".*|\\1/*|p' .idea/scripts.iml |
                  sed 's/&amp;/\\&/g; s/$MODULE_DIR\\$/./' | paste -sd :)
                LC_ALL=C.UTF-8 "$JAVA_HOME/bin/java" $STEMCALL_JAVA_OPTIONS -cp "$jars" \\
                  org.codehaus.groovy.tools.FileSystemCompiler -d classes $(find $folders -name '*.groovy' | sort -u)
                ls classes
                """).lines()).contains("Lobby.class", "LobbyTest.class", "Room.class");
    }

    @Test
    void theVersionIsTheChangelogsNewest() {
        String version = PROJECT.run(ENTER + "stemcall --version").strip().replace("stemcall ", "");
        assertThat(Texts.read(Project.ROOT.resolve("CHANGELOG.md"))).startsWith("# Changelog\n\n## " + version + "\n");
    }

    @Test
    void theNoticesNameEveryLibrary() {
        String notices = PROJECT.run(ENTER + "cat stemcall/THIRD-PARTY.txt");
        List<String> named = notices.lines()
                .filter(line -> line.matches("\\S+:\\S+:\\S+"))
                .map(line -> line.substring(line.indexOf(':') + 1).replace(':', '-'))
                .toList();

        assertThat(PROJECT.run(ENTER + "ls stemcall/lib").lines().filter(jar -> !jar.startsWith("stemcall-")))
                .isNotEmpty()
                .allMatch(jar -> named.stream().anyMatch(jar::startsWith));
        assertThat(PROJECT.run(ENTER + "ls stemcall/compiler").lines())
                .isNotEmpty()
                .allMatch(jar -> notices.contains(":" + jar.replace(".jar", ":")));
        assertThat(notices)
                .containsPattern("org.graalvm.compiler:compiler:.*\n.*version 2, with the Classpath Exception");
        assertThat(PROJECT.run(ENTER + "cat stemcall/LICENSE")).isEqualTo(Texts.read(Project.ROOT.resolve("LICENSE")));
    }
}
