package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Files.FileType;
import com.badlogic.gdx.files.FileHandle;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Says where the file behind a {@code FileHandle} is, and lists files around it, on the disk or on the class path. */
final class GameFiles {
    private static final int MAX_LISTED = 20_000;
    private static final Pattern SKIPPED_FOLDER = Pattern.compile("\\..*|node_modules|build|target|out");

    private GameFiles() {}

    static boolean isResource(FileHandle file) {
        return file.type() == FileType.Classpath
                || (file.type() == FileType.Internal && !file.file().exists());
    }

    /** Null for a handle of the game's own kind, such as one into an archive. */
    static @Nullable URI uriOf(FileHandle file) {
        if (!isResource(file)) {
            return file.file().exists()
                    ? file.file().toPath().toAbsolutePath().normalize().toUri()
                    : null;
        }
        URL resource = FileHandle.class.getResource("/" + file.path());
        try {
            return resource == null ? null : resource.toURI();
        } catch (URISyntaxException unescaped) {
            return null;
        }
    }

    /** When the file, or the jar that holds it, was last written; 0 if that is not known. */
    static long modifiedAt(FileHandle file) {
        URI uri = uriOf(file);
        File holder = uri == null ? null : holderOf(uri);
        return holder == null ? 0 : holder.lastModified();
    }

    private static @Nullable File holderOf(URI uri) {
        String text = uri.toString();
        URI file = text.startsWith("jar:") && text.contains("!/")
                ? URI.create(text.substring("jar:".length(), text.indexOf("!/")))
                : uri;
        return "file".equals(file.getScheme()) && !file.isOpaque() ? new File(file.getPath()) : null;
    }

    /** The file at a relative path, reached as libGDX's loaders do it. */
    static FileHandle resolve(FileHandle folder, String path) {
        FileHandle at = folder;
        for (String name : path.split("/", -1)) {
            at = name.equals("..") ? at.parent() : at.child(name);
        }
        return at;
    }

    /** The files with a wanted name in and below the folder that is some levels above a file's own. */
    static List<FileHandle> around(FileHandle file, int levelsUp, Predicate<String> wanted) throws IOException {
        URI uri = uriOf(file);
        File holder = uri == null ? null : holderOf(uri);
        if (uri == null || holder == null) {
            return List.of();
        }
        FileHandle top = file.parent();
        File folder = holder.getParentFile();
        for (int up = 0; up < levelsUp && folder != null; up++) {
            if (top.path().isEmpty()
                    || top.name().equals("..")
                    || top.name().isEmpty()
                    || top.parent().path().equals("/")) {
                return List.of();
            }
            top = top.parent();
            folder = folder.getParentFile();
        }
        FileHandle from = top;
        List<String> names = "jar".equals(uri.getScheme())
                ? entriesBelow(holder, top.path().isEmpty() || top.path().equals("/") ? "" : top.path() + "/")
                : folder == null ? List.of() : filesBelow(folder);
        return names.stream().filter(wanted).map(name -> resolve(from, name)).toList();
    }

    private static List<String> entriesBelow(File jar, String folder) throws IOException {
        try (ZipFile entries = new ZipFile(jar)) {
            return entries.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.startsWith(folder))
                    .map(name -> name.substring(folder.length()))
                    .toList();
        }
    }

    /** Nearest first, so that the limit leaves out the least likely ones. */
    static List<String> filesBelow(File top) {
        List<String> names = new ArrayList<>();
        Deque<String> folders = new ArrayDeque<>(List.of(""));
        for (int listed = 0; listed < MAX_LISTED && !folders.isEmpty(); ) {
            String folder = folders.remove();
            File[] children = Objects.requireNonNullElse(new File(top, folder).listFiles(), new File[0]);
            Arrays.sort(children);
            listed += children.length;
            for (File child : children) {
                if (!child.isDirectory()) {
                    names.add(folder + child.getName());
                } else if (!SKIPPED_FOLDER.matcher(child.getName()).matches()) {
                    folders.add(folder + child.getName() + "/");
                }
            }
        }
        return names;
    }
}
