package dev.espalier.editor.panels.assets;

import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * An index of the files that a scene can use: those of its project, or else those next to it.
 *
 * @param complete false if there were too many to list
 */
public record AssetIndex(Path folder, List<AssetFile> files, boolean complete) {
    private static final int MAX_ENTRIES = 100_000;
    private static final int MAX_WITHOUT_PROJECT = 5_000;
    private static final int DEPTH_WITHOUT_PROJECT = 3;
    private static final Set<String> OUTPUTS = Set.of("build", "target", "out", "bin");
    private static final List<String> BUILD_FILES = List.of("pom.xml", "build.gradle", "build.gradle.kts", ".idea");
    private static final Pattern NO_ASSET = Pattern.compile(
            "(?i).*\\.(java|kts?|class|jar|gradle|md|iml|bat|cmd|sh|schema\\.json|type\\.json)|pom\\.xml|espalier\\.json|[^.]*");

    /** Scenes and tilesets anywhere in the project, and the other files of its asset folder. */
    public static AssetIndex of(Project project) throws IOException {
        List<AssetFile> files = new ArrayList<>();
        boolean whole = walk(project.folder(), project.assets(), Integer.MAX_VALUE, MAX_ENTRIES, files);
        if (!project.assets().startsWith(project.folder())) {
            whole &= walk(project.assets(), project.assets(), Integer.MAX_VALUE, MAX_ENTRIES, files);
        }
        return new AssetIndex(project.folder(), sorted(files), whole);
    }

    public static AssetIndex in(Path folder) throws IOException {
        List<AssetFile> files = new ArrayList<>();
        boolean whole = walk(folder, folder, DEPTH_WITHOUT_PROJECT, MAX_WITHOUT_PROJECT, files);
        return new AssetIndex(folder, sorted(files), whole);
    }

    /** Files of any kind in and below a folder. */
    public static AssetIndex matching(Path folder, Predicate<Path> wanted) throws IOException {
        List<AssetFile> files = new ArrayList<>();
        boolean whole = walk(folder, folder, Integer.MAX_VALUE, MAX_ENTRIES, wanted, files);
        return new AssetIndex(folder, sorted(files), whole);
    }

    private static List<AssetFile> sorted(List<AssetFile> files) {
        return files.stream()
                .distinct()
                .sorted(Comparator.comparing(AssetFile::file))
                .toList();
    }

    private static boolean walk(Path top, Path assets, int depth, int maxEntries, List<AssetFile> files)
            throws IOException {
        Predicate<Path> wanted = file -> AssetFile.Kind.of(file).holdsLinks()
                || (file.startsWith(assets)
                        && !NO_ASSET.matcher(String.valueOf(file.getFileName())).matches());
        return walk(top, assets, depth, maxEntries, wanted, files);
    }

    private static boolean walk(
            Path top, Path assets, int depth, int maxEntries, Predicate<Path> wanted, List<AssetFile> files)
            throws IOException {
        int[] left = {maxEntries};
        Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes about) {
                // A linked folder would give its files a second path, or lead out of the project.
                boolean skipped = isHidden(folder) || isOutput(folder) || Files.isSymbolicLink(folder);
                return skipped && !assets.startsWith(folder) && !folder.equals(top)
                        ? FileVisitResult.SKIP_SUBTREE
                        : next();
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
                if (wanted.test(file) && about.isRegularFile() && !isHidden(file)) {
                    files.add(new AssetFile(
                            new FileStamp(file, about.lastModifiedTime(), about.size()), AssetFile.Kind.of(file)));
                }
                return next();
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return next();
            }

            private FileVisitResult next() {
                return --left[0] > 0 ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
            }
        });
        return left[0] > 0;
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
