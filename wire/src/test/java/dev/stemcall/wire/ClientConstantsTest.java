package dev.stemcall.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Generates the other clients' copies of this module's numbers. After changing a number, run this test with the
 * environment variable {@code REGENERATE=1} to rewrite them.
 */
class ClientConstantsTest {
    private static final String JS = "typescript/src/main/resources/dev/stemcall/client/typescript/stemcall-runtime/";
    private static final Pattern BLOCK = Pattern.compile(
            "(?ms)(^([ \t]*)\\S+ Generated from (\\w+)\\.java by ClientConstantsTest\\.\n).*?(^[^\n]* End of generated lines)");

    /** In a line's format, the arguments are the name in upper case, the name in Pascal case, and the number. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "csharp/src/main/unity/Runtime/Errors.cs | %2$s = %3$d,",
                "csharp/src/main/unity/Runtime/Internal/Frames.cs | %2$s = %3$d,",
                "godot/src/main/gdscript/runtime/error.gd | %1$s = %3$d,",
                "godot/src/main/gdscript/runtime/internal/frame.gd | %1$s = %3$d,",
                JS + "api.d.ts | %2$s: %3$d;",
                JS + "errors.js | \"%2$s\",",
                JS + "frames.js | %2$s: %3$d,"
            })
    void aClientHasTheNumbersOfThisModule(String file, String lineFormat) throws IOException {
        Path path = Path.of("../clients", file);
        String source = Files.readString(path);
        assertThat(source).containsPattern(BLOCK);

        String generated = BLOCK.matcher(source).replaceAll(block -> Matcher.quoteReplacement(fill(block, lineFormat)));
        if (System.getenv("REGENERATE") != null) {
            Files.writeString(path, generated);
        }
        assertThat(path).as("run this test with REGENERATE=1").hasContent(generated);
    }

    private static String fill(MatchResult block, String lineFormat) {
        StringBuilder text = new StringBuilder(block.group(1));
        constants(block.group(3))
                .forEach((number, name) -> text.append(block.group(2))
                        .append(String.format(Locale.ROOT, lineFormat, name, pascalCase(name), number))
                        .append('\n'));
        return text.append(block.group(4)).toString();
    }

    private static SortedMap<Integer, String> constants(String className) {
        Class<?> source = Map.of(
                        "Code", Code.class,
                        "FrameKind", FrameKind.class,
                        "ValueForm", ValueForm.class,
                        "PatchOp", PatchOp.class)
                .getOrDefault(className, Void.class);
        SortedMap<Integer, String> names = new TreeMap<>();
        for (Field field : source.getFields()) {
            try {
                Object value = field.get(null);
                names.put(value instanceof Code code ? code.number() : (Integer) value, field.getName());
            } catch (IllegalAccessException e) {
                throw new LinkageError(field.toString(), e);
            }
        }
        return names;
    }

    private static String pascalCase(String name) {
        return Arrays.stream(name.split("_"))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }
}
