package dev.stemcall.host.net;

import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Text;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Something that the main port serves from memory. */
@SuppressWarnings("ArrayRecordComponent") // The body is handed over, not compared.
public record Resource(String contentType, byte[] body) {
    public static Resource text(String mediaType, String text) {
        return new Resource(mediaType + "; charset=utf-8", text.getBytes(StandardCharsets.UTF_8));
    }

    /** A script's value as a body: text, bytes, or else JSON. Throws {@code BadValue}. */
    public static Resource of(@Nullable Object value) {
        return switch (value) {
            case null -> text("text/plain", "");
            case CharSequence text -> text("text/plain", Text.wellFormed(text.toString()));
            case byte[] bytes -> new Resource("application/octet-stream", bytes.clone());
            default -> new Resource("application/json", AnyJson.FORMAT.write(value));
        };
    }
}
