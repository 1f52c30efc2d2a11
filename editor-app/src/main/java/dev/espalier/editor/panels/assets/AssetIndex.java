package dev.espalier.editor.panels.assets;

import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * An index of the files that a scene can use: those of its project, or else those next to it.
 *
 * @param complete false if there were too many to list
 * @param stamps of the files, and of the folders that were searched
 */
public record AssetIndex(Path folder, List<AssetFile> files, boolean complete, List<FileStamp> stamps) {
    private static final int MAX_ENTRIES = 100_000;
    private static final int MAX_WITHOUT_PROJECT = 5_000;
    private static final int DEPTH_WITHOUT_PROJECT = 3;
    private static final Set<String> OUTPUTS = Set.of("build", "target", "out", "bin");
    private static final List<String> BUILD_FILES = List.of("pom.xml", "build.gradle", "build.gradle.kts", ".idea");
    private static final Pattern NO_ASSET = Pattern.compile(
            "(?i).*\\.(java|kts?|class|jar|gradle|md|iml|bat|cmd|sh|schema\\.json|type\\.json)|pom\\.xml|espalier\\.json|[^.]*");

    /** Scenes and tilesets anywhere in the project, and the other files of its asset folder. */
    public static AssetIndex of(Project project) throws IOException {
        Path assets = project.assets();
        List<Path> tops =
                assets.startsWith(project.folder()) ? List.of(project.folder()) : List.of(project.folder(), assets);
        return walk(tops, assets, Integer.MAX_VALUE, MAX_ENTRIES, file -> isAsset(file, assets));
    }

    public static AssetIndex in(Path folder) throws IOException {
        return walk(List.of(folder), folder, DEPTH_WITHOUT_PROJECT, MAX_WITHOUT_PROJECT, file -> isAsset(file, folder));
    }

    /** Files of any kind in and below a folder. */
    public static AssetIndex matching(Path folder, Predicate<Path> wanted) throws IOException {
        return walk(List.of(folder), folder, Integer.MAX_VALUE, MAX_ENTRIES, wanted);
    }

    private static boolean isAsset(Path file, Path assets) {
        return AssetFile.Kind.of(file).holdsLinks()
                || (file.startsWith(assets)
                        && !NO_ASSET.matcher(String.valueOf(file.getFileName())).matches());
    }

    private static AssetIndex walk(List<Path> tops, Path assets, int depth, int maxEntries, Predicate<Path> wanted)
            throws IOException {
        Map<Path, AssetFile> files = new TreeMap<>();
        List<FileStamp> stamps = new ArrayList<>();
        int[] left = {0};
        FileVisitor<Path> visitor = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes about) {
                // A linked folder would give its files a second path, or lead out of the project.
                boolean skipped = isHidden(folder) || isOutput(folder) || Files.isSymbolicLink(folder);
                if (skipped && !assets.startsWith(folder) && !tops.contains(folder)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                stamps.add(FileStamp.of(folder));
                return next();
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
                if (wanted.test(file) && about.isRegularFile() && !isHidden(file)) {
                    FileStamp stamp = new FileStamp(file, about.lastModifiedTime(), about.size());
                    stamps.add(stamp);
                    files.put(file, new AssetFile(stamp, AssetFile.Kind.of(file)));
                }
                return next();
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                stamps.add(FileStamp.of(file));
                return next();
            }

            private FileVisitResult next() {
                return --left[0] > 0 ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
            }
        };
        boolean whole = true;
        for (Path top : tops) {
            left[0] = maxEntries;
            Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), depth, visitor);
            whole &= left[0] > 0;
        }
        return new AssetIndex(tops.get(0), List.copyOf(files.values()), whole, stamps);
    }

    private static boolean isHidden(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith(".") || name.equals("node_modules");
    }

    private static boolean isOutput(Path folder) {
        return OUTPUTS.contains(String.valueOf(folder.getFileName()))
                && BUILD_FILES.stream().map(folder::resolveSibling).anyMatch(Files::exists);
    }
}
