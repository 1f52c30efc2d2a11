package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.reflect.internal.io.AtomicFile;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A planned move of a file or a folder, with every other file that must be rewritten because of it. */
public final class FileMove {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Rewrite(Path file, byte[] before, byte[] after) {}

    private final Path from;
    private final Path to;
    private final List<Rewrite> rewrites = new ArrayList<>();
    private final Deque<Undo> done = new ArrayDeque<>();
    private int links;

    private interface Undo {
        void run() throws IOException;
    }

    private FileMove(Path from, Path to) {
        this.from = from;
        this.to = to;
    }

    /** Plans the move without changing anything. The message of a refusal can be shown to the user. */
    public static FileMove plan(Project project, Path from, Path to) throws IOException {
        FileMove move = new FileMove(from, to);
        move.check(project);
        AssetIndex assetIndex = AssetIndex.of(project);
        if (!assetIndex.complete()) {
            throw new IOException("the project has too many files to search them all");
        }
        ProjectLinkIndex found = new ProjectLinkIndex(assetIndex, Optional.of(project), Map.of());
        for (Map.Entry<Path, String> broken : found.unreadable().entrySet()) {
            if (move.mayConcern(broken.getKey(), found.content(broken.getKey()))) {
                throw new IOException(AssetFile.within(project.folder(), broken.getKey()) + " may need updating, but "
                        + broken.getValue());
            }
        }
        Map<Path, Map<FieldPath, String>> changes = new TreeMap<>();
        for (AssetUsage usage : found.all()) {
            Path holder = move.after(usage.holder());
            Optional<Path> target = usage.target().map(move::after);
            if (target.isPresent()
                    && usage.targetFrom(holder)
                            .filter(old -> isSpelledAs(old, target.get()))
                            .isEmpty()) {
                changes.computeIfAbsent(usage.holder(), file -> new HashMap<>())
                        .put(usage.place(), usage.textFor(AssetFile.within(usage.startIn(holder), target.get())));
                move.links++;
            }
        }
        for (Map.Entry<Path, Map<FieldPath, String>> change : changes.entrySet()) {
            byte[] before = Objects.requireNonNull(found.content(change.getKey()));
            move.rewrites.add(
                    new Rewrite(change.getKey(), before, new SceneTextRewriter(before).with(change.getValue())));
        }
        move.planOtherFiles(project, assetIndex);
        for (Rewrite rewrite : move.rewrites) {
            ProjectWriteGuard.inside(Optional.of(project), rewrite.file());
        }
        return move;
    }

    /** Plans the rewriting of packs and of other tools' files. */
    private void planOtherFiles(Project project, AssetIndex assetIndex) throws IOException {
        List<Path> files = Stream.concat(
                        assetIndex.files().stream(),
                        AssetIndex.matching(project.folder(), ForeignLinkRewriter::mayHoldLinks).files().stream())
                .map(AssetFile::file)
                .filter(ForeignLinkRewriter::mayHoldLinks)
                .distinct()
                .toList();
        for (Path file : files) {
            byte[] before = null;
            try {
                before = ArchiveFiles.read(file);
                byte[] after = PackFormat.matches(before)
                        ? PackLinkRewriter.rewritten(
                                project, file, before, after(file), from, to, count -> links += count)
                        : ForeignLinkRewriter.rewritten(file, before, this::after, () -> links++);
                if (!Arrays.equals(before, after)) {
                    rewrites.add(new Rewrite(file, before, after));
                }
            } catch (IOException | UncheckedIOException | EcsException e) {
                if (mayConcern(file, before)) {
                    throw new IOException(
                            AssetFile.within(project.folder(), file) + " may need updating, but " + e.getMessage(), e);
                }
            }
        }
    }

    private void check(Project project) throws IOException {
        if (!Files.exists(from)) {
            throw new NoSuchFileException(from.toString());
        }
        if (!to.startsWith(project.folder()) && !to.startsWith(project.assets())) {
            throw new IOException("that is outside the project");
        }
        ProjectWriteGuard.inside(Optional.of(project), from.resolveSibling("."));
        ProjectWriteGuard.inside(Optional.of(project), to.resolveSibling("."));
        if (isSpelledAs(from, to)) {
            throw new IOException("that is where it is now");
        }
        if (to.startsWith(from) && !to.equals(from)) {
            throw new IOException("it cannot move into itself");
        }
        if (Files.exists(to, LinkOption.NOFOLLOW_LINKS) && !changesOnlyCase()) {
            throw new IOException(AssetFile.within(project.folder(), to) + " is there already");
        }
        Stream<Path> pictures = project.settings().mappings().stream()
                .flatMap(mapping -> Stream.of(
                        mapping.stored().get("atlas"), mapping.stored().get("icon")))
                .flatMap(name -> name instanceof Value.Text text && text.value().contains(".")
                        ? Stream.of(project.assets().resolve(text.value()).normalize())
                        : Stream.empty());
        if (Stream.concat(
                        pictures,
                        Stream.of(project.file(), project.assets(), project.schemaFile(), project.typesFolder()))
                .anyMatch(setting -> setting.startsWith(from))) {
            throw new IOException("the project's settings name it, or something in it");
        }
        if (!Files.isDirectory(from) && AssetFile.Kind.of(from) != AssetFile.Kind.of(to)) {
            throw new IOException("its name must keep an extension like "
                    + String.valueOf(from.getFileName())
                            .substring(AssetFile.stem(from).length()));
        }
    }

    /** On Windows, paths that differ in case are equal, but a link must also work on case-sensitive systems. */
    private static boolean isSpelledAs(Path one, Path other) {
        return one.toString().equals(other.toString());
    }

    private boolean changesOnlyCase() throws IOException {
        return from.toString().equalsIgnoreCase(to.toString()) && Files.isSameFile(from, to);
    }

    private boolean mayConcern(Path file, byte @Nullable [] content) {
        return file.startsWith(from)
                || content == null
                || new String(content, DecodedText.charsetOf(content)).contains(String.valueOf(from.getFileName()));
    }

    /** Where a file is once the move is made. */
    public Path after(Path file) {
        return file.startsWith(from) ? to.resolve(from.relativize(file)) : file;
    }

    public int links() {
        return links;
    }

    /** The files whose text changes, where they are before the move. */
    public List<Path> rewritten() {
        return rewrites.stream().map(Rewrite::file).toList();
    }

    /** Makes the move and all the rewrites, or none of them. */
    public void apply() throws IOException {
        try {
            makeFolder(Objects.requireNonNull(to.getParent()));
            rewriteAll();
            if (Files.exists(to) && changesOnlyCase()) {
                // On a case-insensitive file system, a move that changes only the case does nothing.
                Path aside = from.resolveSibling(from.getFileName() + ".renaming");
                rename(from, aside);
                rename(aside, to);
            } else {
                rename(from, to);
            }
        } catch (IOException | UncheckedIOException e) {
            rollBack();
            throw e;
        }
    }

    private void rewriteAll() throws IOException {
        Map<Path, FileTime> modified = new HashMap<>();
        for (Rewrite rewrite : rewrites) {
            modified.put(rewrite.file(), Files.getLastModifiedTime(rewrite.file()));
            if (!Arrays.equals(ArchiveFiles.read(rewrite.file()), rewrite.before())) {
                throw new IOException(rewrite.file().getFileName() + " changed meanwhile");
            }
        }
        AtomicFile.writeAll(rewrites.stream().collect(Collectors.toMap(Rewrite::file, Rewrite::after)));
        done.push(() -> {
            AtomicFile.writeAll(rewrites.stream().collect(Collectors.toMap(Rewrite::file, Rewrite::before)));
            for (Map.Entry<Path, FileTime> file : modified.entrySet()) {
                Files.setLastModifiedTime(file.getKey(), file.getValue());
            }
        });
    }

    /** Reverts everything that {@link #apply} did. */
    public void rollBack() throws IOException {
        while (!done.isEmpty()) {
            done.pop().run();
        }
    }

    private void makeFolder(Path folder) throws IOException {
        if (Files.isRegularFile(folder)) {
            throw new IOException(folder.getFileName() + " is a file, not a folder");
        }
        if (!Files.isDirectory(folder)) {
            makeFolder(Objects.requireNonNull(folder.getParent()));
            Files.createDirectory(folder);
            done.push(() -> Files.delete(folder));
        }
    }

    private void rename(Path source, Path target) throws IOException {
        Files.move(source, target);
        done.push(() -> Files.move(target, source));
    }
}
