package dev.espalier.editor.assets.actions;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.instance.PrefabFiles;
import dev.espalier.ecs.internal.prefab.Template;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.Finding;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.Stamp;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The prefabs of one world as they are on disk.
 *
 * @param files for {@code prefab.refresh}
 * @param stamps of every file that was read or looked for, nested prefabs too, from before it was read
 * @param faults the prefabs that cannot be used
 */
public record PrefabTexts(Value.Struct files, Set<Stamp> stamps, List<Finding> faults) {

    static CompletableFuture<PrefabTexts> of(Document document, List<URI> sources) {
        Optional<Project> project = Places.project(document);
        boolean live = document instanceof LiveDocument;
        return Feedback.quietly(progress -> {
            Value.Struct.Builder files = Value.struct();
            Map<Path, Stamp> stamps = new HashMap<>();
            List<Finding> faults = new ArrayList<>();
            for (URI source : sources) {
                Path file = Places.original(source, project, live).orElse(null);
                if (file == null || !stamps.computeIfAbsent(file, Stamp::of).exists()) {
                    continue;
                }
                try {
                    files.put(source.toString(), text(file, stamps));
                } catch (EcsException | UncheckedIOException | ValueException e) {
                    faults.add(new Finding(
                            true,
                            "Its instances stay as they were: " + e.getMessage(),
                            String.valueOf(file.getFileName()),
                            null));
                }
            }
            return new PrefabTexts(files.build(), Set.copyOf(stamps.values()), faults);
        });
    }

    private static String text(Path file, Map<Path, Stamp> stamps) {
        byte[] content = ArchiveFiles.read(file);
        stampNested(file, content, stamp -> stamps.putIfAbsent(stamp.file(), stamp));
        return PrefabFiles.text(file, content);
    }

    /** Records the stamps of a scene's nested prefab files, including missing ones. Refuses a broken scene. Blocks. */
    public static void stampNested(Path file, byte[] content, Consumer<Stamp> sink) {
        PrefabFinder.Files nested = (path, limits) -> {
            Stamp inner = Stamp.of(file.resolveSibling(path).normalize());
            sink.accept(inner);
            return inner.exists() ? ArchiveFiles.read(inner.file()) : null;
        };
        Problems problems = new Problems(String.valueOf(file.getFileName()));
        var unused = new PrefabFinder(nested, Template.NO_TYPES, false).template(content, Limits.current(), problems);
    }

    /** Blocks on the disk. */
    boolean isCurrent() {
        return stamps.stream().allMatch(stamp -> stamp.equals(Stamp.of(stamp.file())));
    }
}
