package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Computes links between files, without opening any. Links use {@code /} and are relative to the file that holds them.
 */
public final class FileLinks {
    private static final Pattern ABSOLUTE = Pattern.compile("^([/\\\\]|[A-Za-z][A-Za-z0-9+.-]*:)");
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:");

    private FileLinks() {}

    /** Rewrites a link in {@code from} so that it has the same target in {@code to}; null if that is impossible. */
    public static @Nullable String rebase(String link, URI from, URI to) {
        if (link.isEmpty() || ABSOLUTE.matcher(link).find() || from.equals(to)) {
            return link;
        }
        if (!isFile(from) || !isFile(to) || !Objects.equals(from.getAuthority(), to.getAuthority())) {
            return folder(from.toString()).equals(folder(to.toString())) ? link : null;
        }
        List<String> here = segments(folder(to.getPath()));
        String base = folder(from.getPath());
        return segments(base).equals(here) ? link : relative(here, segments(base + link));
    }

    /** The link that leads from one file to another; null if none can. */
    public static @Nullable String linkTo(URI file, URI from) {
        String link = rebase("./" + name(file), file, from);
        return link != null && link.startsWith("./") ? link.substring(2) : link;
    }

    public static boolean isAbsolute(String link) {
        return ABSOLUTE.matcher(link).find();
    }

    /** A link in the file at {@code holder}, made relative to the folder that {@code holder} is relative to. */
    public static String join(String holder, String link) {
        if (link.isEmpty() || isAbsolute(link)) {
            return link;
        }
        Deque<String> kept = new ArrayDeque<>();
        for (String segment : (folder(holder) + link).split("/", -1)) {
            if (segment.equals("..") && !kept.isEmpty() && !kept.getLast().equals("..")) {
                kept.removeLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                kept.add(segment);
            }
        }
        return String.join("/", kept);
    }

    /** The link from a file to an absolute URI; the URI itself where there can be none. */
    public static String between(URI holder, String uri) {
        try {
            URI file = new URI(uri);
            return file.isAbsolute() ? Objects.requireNonNullElse(linkTo(file, holder), uri) : uri;
        } catch (URISyntaxException e) {
            return uri;
        }
    }

    /** How a pack at {@code target} names a source: empty for itself, relative where it can be, else in full. */
    public static String store(@Nullable URI source, @Nullable URI target) {
        if (source == null || source.equals(target)) {
            return "";
        }
        if (target == null || !isFile(source) || !isFile(target)) {
            return source.toString();
        }
        String link = rebase("./" + name(source), source, target);
        return link == null ? source.toString() : link.startsWith("./") ? link : "./" + link;
    }

    /** Reads what {@link #store} wrote, in a pack that is at {@code holder}; null if that does not lead anywhere. */
    public static @Nullable URI restore(String stored, @Nullable URI holder) {
        try {
            if (!stored.isEmpty() && !stored.startsWith("./")) {
                return new URI(stored);
            }
            if (stored.isEmpty() || holder == null) {
                return holder;
            }
            if (isFile(holder)) {
                String path = "/" + String.join("/", segments(folder(holder.getPath()) + stored));
                String host = Objects.requireNonNullElse(holder.getAuthority(), "");
                return new URI(new URI("file", host, path, null, null).toASCIIString());
            }
            // A jar's URI is opaque, and so cannot resolve a link itself.
            String whole = folder(holder.toString()) + new URI(null, null, stored, null).toASCIIString();
            int inside = whole.lastIndexOf("!/") + 1;
            return new URI(
                    inside == 0 ? whole : whole.substring(0, inside) + new URI(whole.substring(inside)).normalize());
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** A file's name without its folder. */
    public static String name(URI file) {
        String path = Objects.requireNonNullElse(file.getSchemeSpecificPart(), "");
        return path.substring(folder(path).length());
    }

    /** A file's name without its extensions, such as {@code room}. */
    public static String stem(URI file) {
        String name = name(file);
        return name.indexOf('.') < 0 ? name : name.substring(0, name.indexOf('.'));
    }

    private static boolean isFile(URI uri) {
        return "file".equalsIgnoreCase(uri.getScheme()) && uri.getPath() != null;
    }

    private static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static List<String> segments(String path) {
        Deque<String> kept = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                kept.pollLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                kept.add(segment);
            }
        }
        return List.copyOf(kept);
    }

    private static @Nullable String relative(List<String> folder, List<String> file) {
        int shared = 0;
        while (shared < folder.size()
                && shared < file.size() - 1
                && folder.get(shared).equals(file.get(shared))) {
            shared++;
        }
        if (shared == 0 && !file.isEmpty() && DRIVE.matcher(file.get(0)).matches()) {
            return null;
        }
        List<String> steps = new ArrayList<>(Collections.nCopies(folder.size() - shared, ".."));
        steps.addAll(file.subList(shared, file.size()));
        return String.join("/", steps);
    }

    /** Reads a parameter that names a file. */
    public static URI absolute(Value text) {
        try {
            URI uri = new URI(text.asText());
            if (uri.isAbsolute()) {
                return uri;
            }
        } catch (URISyntaxException e) {
            throw new ValueException(FieldPath.root(), "not a URI: " + e.getMessage());
        }
        throw ValueException.expected("a URI such as file:///levels/one.scene.json", text);
    }
}
