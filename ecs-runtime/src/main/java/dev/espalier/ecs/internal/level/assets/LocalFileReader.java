package dev.espalier.ecs.internal.level.assets;

import dev.espalier.reflect.internal.io.ResourceLimit;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads from this machine's files and jars, and from nowhere else, whatever a scene or a game names. */
public final class LocalFileReader {

    private static final String JAR = "jar:";

    private LocalFileReader() {}

    /** Reads a file, blocking. The exception's message can be shown to the user. */
    public static byte[] bytes(String uri) throws IOException {
        if (isEmbedded(uri)) {
            try {
                return Base64.getMimeDecoder().decode(uri.substring(uri.indexOf(',') + 1));
            } catch (IllegalArgumentException e) {
                throw new IOException("an embedded image is not base64: " + e.getMessage(), e);
            }
        }
        int inside = uri.indexOf("!/");
        if (!uri.startsWith(JAR) || inside < 0) {
            if (Files.size(file(uri)) > ResourceLimit.ASSET_SIZE.value()) {
                throw new IOException(ResourceLimit.ASSET_SIZE.refusal(uri));
            }
            try (InputStream in = Files.newInputStream(file(uri))) {
                return capped(in, uri);
            }
        }
        Path jar = file(uri.substring(JAR.length(), inside));
        String name = parse("file:" + uri.substring(inside + 1)).getPath().substring(1);
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null) {
                throw new IOException(jar + " holds no " + name);
            }
            return capped(zip.getInputStream(entry), uri);
        }
    }

    /** Whether a link is a {@code data:} URI, which holds its bytes itself. */
    public static boolean isEmbedded(String link) {
        return link.startsWith("data:");
    }

    /** The file or the jar that a URI names, if it is on this machine. It need not exist. */
    public static Optional<Path> placeOf(String uri) {
        int inside = uri.indexOf("!/");
        try {
            return Optional.of(local(uri.startsWith(JAR) && inside >= 0 ? uri.substring(JAR.length(), inside) : uri)
                    .toPath());
        } catch (IOException | InvalidPathException none) {
            return Optional.empty();
        }
    }

    private static Path file(String text) throws IOException {
        File file = local(text);
        if (!file.isFile()) {
            throw new IOException("there is no file " + file);
        }
        return file.toPath();
    }

    private static File local(String text) throws IOException {
        if (text.isEmpty()) {
            throw new IOException("no file is named");
        }
        if (!text.contains(":")) {
            throw new IOException("no scene file is known that " + text + " could be relative to");
        }
        URI uri = text.startsWith("file:") ? parse(text) : null;
        // A host, or the two slashes of a Windows share, would reach over the network.
        if (uri == null
                || uri.isOpaque()
                || uri.getAuthority() != null
                || uri.getPath().replace('\\', '/').startsWith("//")) {
            throw new IOException("only files on this machine are read, not " + text);
        }
        return new File(uri.getPath());
    }

    private static URI parse(String text) throws IOException {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new IOException(text + " is not a valid URI", e);
        }
    }

    private static byte[] capped(InputStream in, String uri) throws IOException {
        int most = ResourceLimit.ASSET_SIZE.value();
        byte[] bytes = in.readNBytes(most + 1);
        if (bytes.length > most) {
            throw new IOException(ResourceLimit.ASSET_SIZE.refusal(uri));
        }
        return bytes;
    }
}
