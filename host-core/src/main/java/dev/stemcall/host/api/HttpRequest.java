package dev.stemcall.host.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request to an HTTP route. Anyone can send one, so check who is calling. */
public interface HttpRequest {
    String method();

    /** Decoded, and without the query. */
    String path();

    /** The parts of the path that the route names, such as {@code board} for {@code /scores/:board}. */
    Map<String, String> params();

    /** The first value of each name. */
    Map<String, String> query();

    /** By lower-case name, with repeated ones joined by commas. */
    Map<String, String> headers();

    /** The client's IP address. */
    String address();

    /** The body, exactly as it was sent. */
    @Script.Function
    byte[] bytes();

    /** The body as UTF-8. */
    @Script.Function
    String text();

    /** The body as JSON. If it is not JSON this throws a Refusal, which answers 400. */
    @Script.Function
    @Nullable
    Object json();
}
