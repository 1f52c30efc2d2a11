package dev.espalier.ecs.internal.inspect.reload;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One version of a Tiled map, with the tilesets, templates and images that it names.
 *
 * @param files by their paths from the map's folder, with {@code /} and no needless {@code ..}; the map comes first
 */
public record TiledFileSet(Map<String, byte[]> files) {
    private static final Pattern LINK =
            Pattern.compile("\\b(?:source|template|image)(?:\\s*=|\"\\s*:)\\s*(?:\"([^\"]*)\"|'([^']*)')");
    private static final Pattern DOCUMENT = Pattern.compile("(?i).*\\.(tsx|tsj|tx|tj|json|xml)");
    private static final Pattern IMAGE = Pattern.compile("(?i).*\\.(png|jpe?g|bmp|gif|tga|psd|z?ktx|etc1|cim)");

    /** Reads files by their paths from the map's folder. */
    public interface Reader {
        /** Null if there is no such file. */
        byte @Nullable [] read(String path) throws IOException;
    }

    /** Follows the links from a map. A file that is missing is left out, since the game may have it all the same. */
    public static TiledFileSet collect(String name, byte[] map, Reader reader) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>(Map.of(name, map));
        Deque<String> unread = new ArrayDeque<>(List.of(name));
        while (!unread.isEmpty()) {
            String holder = unread.remove();
            Matcher link = LINK.matcher(new String(files.get(holder), StandardCharsets.UTF_8));
            while (link.find()) {
                String written = link.group(1) != null ? link.group(1) : link.group(2);
                String path =
                        resolve(holder, "../" + written.replace("&amp;", "&").replace("&apos;", "'"));
                boolean isDocument = DOCUMENT.matcher(path).matches();
                byte[] bytes = (isDocument || isImage(path)) && !files.containsKey(path) ? reader.read(path) : null;
                if (bytes != null) {
                    files.put(path, bytes);
                    if (isDocument) {
                        unread.add(path);
                    }
                }
            }
        }
        return new TiledFileSet(files);
    }

    public static boolean isImage(String path) {
        return IMAGE.matcher(path).matches();
    }

    /** Follows a relative path from a folder. As in libGDX's loaders, no path is absolute. */
    public static String resolve(String folder, String path) {
        List<String> names = new ArrayList<>();
        for (String name : (folder + "/" + path).split("[/\\\\]", -1)) {
            if (name.equals("..")
                    && !names.isEmpty()
                    && !names.get(names.size() - 1).equals("..")) {
                names.remove(names.size() - 1);
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return String.join("/", names);
    }

    /** The map's own bytes. */
    public byte[] map() {
        return files.values().iterator().next();
    }

    public TiledFileSet withoutImages() {
        Map<String, byte[]> texts = new LinkedHashMap<>(files);
        texts.keySet().removeIf(TiledFileSet::isImage);
        return new TiledFileSet(texts);
    }

    public static byte[] encode(List<TiledFileSet> versions) {
        ByteWriter out = new ByteWriter();
        for (TiledFileSet version : versions) {
            out.varint(version.files.size());
            version.files.forEach((path, bytes) -> {
                out.utf8(path);
                out.varint(bytes.length);
                out.append(bytes);
            });
        }
        return out.toArray();
    }

    /** At least one version. */
    public static List<TiledFileSet> decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes, "the map's files");
        List<TiledFileSet> versions = new ArrayList<>();
        do {
            Map<String, byte[]> files = new LinkedHashMap<>();
            for (int left = in.count(); left > 0; left--) {
                files.put(in.utf8(), in.bytes());
            }
            in.require(!files.isEmpty(), "a version has no map");
            versions.add(new TiledFileSet(files));
        } while (in.hasMore());
        return versions;
    }
}
