package dev.espalier.editor.panels.source;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.reflect.internal.io.DecodedText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** Finds the file of a place in the source, by its name and its package. It reads the disk. */
final class SourceFinder {
    private static final int MAX_FOLDERS = 20_000;
    private static final int MAX_DEPTH = 24;
    private static final int MAX_FOLDERS_UP = 4;
    private static final long MAX_BYTES = 8 << 20;
    private static final Set<String> BUILD_FILES = Set.of("pom.xml", "settings.gradle", "settings.gradle.kts", ".git");
    private static final Set<String> OUTPUTS = Set.of("build", "target", "out", "bin", "node_modules");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\h*+package\\h++([\\p{L}\\w.`]++)");

    record SourceFile(Path path, List<String> lines) {}

    private SourceFinder() {}

    /** The top of the build that a folder lies in. A libGDX game, for one, runs in its {@code assets}. */
    static Path buildAround(Path folder) {
        Path top = folder;
        Path at = folder;
        for (int up = 0; at != null && up <= MAX_FOLDERS_UP; up++, at = at.getParent()) {
            if (BUILD_FILES.stream().map(at::resolve).anyMatch(Files::exists)) {
                top = at;
                if (Files.exists(at.resolve(".git"))) {
                    break;
                }
            }
        }
        return top;
    }

    static Optional<SourceFile> find(SourcePlace place, List<Path> folders) throws IOException {
        String wanted = place.type().substring(0, Math.max(0, place.type().lastIndexOf('.')));
        for (Path folder : folders) {
            for (Path file : named(String.valueOf(place.file()), folder)) {
                // Kotlin's folders need not follow its packages, so the file itself is asked.
                String text = DecodedText.orLegacy(Files.readAllBytes(file), StandardCharsets.ISO_8859_1)
                        .toString();
                Matcher declared = PACKAGE.matcher(text);
                if (wanted.equals(declared.find() ? declared.group(1).replace("`", "") : "")) {
                    return Optional.of(new SourceFile(file, text.lines().toList()));
                }
            }
        }
        return Optional.empty();
    }

    /** Copies in a build's output come last. */
    private static List<Path> named(String name, Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(), MAX_DEPTH, new SimpleFileVisitor<>() {
            private int folders;

            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                boolean hidden = folders > 0 && inner.getFileName().toString().startsWith(".");
                return ++folders > MAX_FOLDERS
                        ? FileVisitResult.TERMINATE
                        : hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.getFileName().toString().equals(name)
                        && attributes.isRegularFile()
                        && attributes.size() <= MAX_BYTES) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return FileVisitResult.CONTINUE;
            }
        });
        found.sort(Comparator.comparing(
                        (Path file) -> OUTPUTS.stream().anyMatch(output -> contains(folder.relativize(file), output)))
                .thenComparing(Comparator.naturalOrder()));
        return found;
    }

    private static boolean contains(Path path, String name) {
        return StreamSupport.stream(path.spliterator(), false)
                .anyMatch(part -> part.toString().equals(name));
    }
}
