package dev.stemcall.host.net;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that anyone may download. No path and no link leads out of the folder, or to a hidden file in it. */
public record PublicFolder(Path folder) {
    private static final Resource MISSING = Resource.text("text/plain", "There is no such file in public/.\n");

    /** The files of a Unity web build, which the browser must unpack. Other archives are downloads. */
    private static final Pattern COMPRESSED_BUILD =
            Pattern.compile("(.*\\.(?:js|wasm|data|symbols\\.json))\\.(?:gz|br)");

    Page find(String path) {
        try {
            return open(path);
        } catch (IOException | InvalidPathException unreadable) {
            return Page.of(HttpResponseStatus.NOT_FOUND, MISSING);
        }
    }

    /** The real path of what a URL's path names, or null if that is missing or not public. */
    public @Nullable Path locate(String path) {
        try {
            Path root = folder.toRealPath();
            Path named = Path.of(root.toString(), path);
            Path file = named.toRealPath();
            return isPublic(root, named) && isPublic(root, file) ? file : null;
        } catch (IOException | InvalidPathException unreadable) {
            return null;
        }
    }

    private Page open(String path) throws IOException {
        String wanted = path.endsWith("/") ? path + "index.html" : path;
        Path named = Path.of(wanted);
        Path file = locate(wanted);
        if (file == null) {
            return Page.of(HttpResponseStatus.NOT_FOUND, MISSING);
        }
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (attributes.isDirectory()) {
            return redirectInto(named);
        }
        if (!attributes.isRegularFile()) {
            return Page.of(HttpResponseStatus.NOT_FOUND, MISSING);
        }
        String version = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS) + "-" + attributes.size();
        String name = String.valueOf(named.getFileName());
        Matcher compressed = COMPRESSED_BUILD.matcher(name);
        HttpHeaders headers = Responses.headers(
                        contentType(compressed.matches() ? compressed.group(1) : name), attributes.size())
                .set(HttpHeaderNames.ETAG, '"' + version + '"')
                .set(HttpHeaderNames.ACCEPT_RANGES, HttpHeaderValues.BYTES);
        if (compressed.matches()) {
            headers.set(
                    HttpHeaderNames.CONTENT_ENCODING,
                    name.endsWith(".br") ? HttpHeaderValues.BR : HttpHeaderValues.GZIP);
        }
        return new Page(HttpResponseStatus.OK, headers, Files.newInputStream(file));
    }

    /** {@code ..} counts as hidden too. Certificate authorities and app stores look in {@code .well-known}. */
    private static boolean isPublic(Path root, Path file) {
        for (int i = root.getNameCount(); i < file.getNameCount(); i++) {
            String name = file.getName(i).toString();
            if ((name.startsWith(".") && !name.equals(".well-known")) || name.endsWith("~")) {
                return false;
            }
        }
        return file.startsWith(root);
    }

    /** Without the final slash, the relative links of a folder's index would miss. */
    private static Page redirectInto(Path directory) {
        Page page = Page.of(HttpResponseStatus.TEMPORARY_REDIRECT, Resource.text("text/plain", ""));
        String name = URLEncoder.encode(String.valueOf(directory.getFileName()), StandardCharsets.UTF_8);
        page.headers().set(HttpHeaderNames.LOCATION, name.replace("+", "%20") + "/");
        return page;
    }

    private static String contentType(String file) {
        String name = file.replaceAll("\\.mjs$", ".js");
        String type =
                Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(name), "application/octet-stream");
        return type.startsWith("text/") ? type + "; charset=utf-8" : type;
    }
}
