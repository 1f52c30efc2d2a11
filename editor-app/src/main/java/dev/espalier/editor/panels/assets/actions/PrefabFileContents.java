package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabFileRow;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabList;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRefresh;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.RefreshResult;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.editor.scene.prefabs.StampingPrefabReader;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The prefabs of one world as they are on disk.
 *
 * @param files for {@code prefab.refresh}
 * @param stamps of every file that was read or looked for, nested prefabs too, from before it was read
 * @param faults the prefabs that cannot be used
 */
public record PrefabFileContents(Value.Struct files, Set<FileStamp> stamps, List<DocumentFinding> faults) {

    /** Asks for the URI of each prefab file that has instances. */
    static RpcCall<List<URI>> sources(@Nullable URI scene) {
        return new PrefabList(Objects.toString(scene, null))
                .map(all -> all.stream()
                        .map(PrefabFileRow::source)
                        .filter(Objects::nonNull)
                        .map(URI::create)
                        .toList());
    }

    /** Makes instances follow these files, and gives the undo. */
    RpcCall<List<Edit>> refresh(Value.@Nullable Struct applied, @Nullable URI scene) {
        return new PrefabRefresh(files, applied, Objects.toString(scene, null)).map(RefreshResult::undo);
    }

    static CompletableFuture<PrefabFileContents> of(EditorDocument document, List<URI> sources) {
        Optional<Project> project = DocumentPaths.project(document);
        boolean live = document instanceof LiveDocument;
        return UserFeedback.quietly(progress -> {
            Value.Struct.Builder files = Value.struct();
            Map<Path, FileStamp> stamps = new HashMap<>();
            List<DocumentFinding> faults = new ArrayList<>();
            for (URI source : sources) {
                Path file = DocumentPaths.original(source, project, live).orElse(null);
                if (file == null || !stamps.computeIfAbsent(file, FileStamp::of).exists()) {
                    continue;
                }
                try {
                    files.put(source.toString(), text(file, stamps));
                } catch (EcsException | UncheckedIOException | ValueException e) {
                    faults.add(new DocumentFinding(
                            true,
                            "Its instances stay as they were: " + e.getMessage(),
                            String.valueOf(file.getFileName()),
                            null));
                }
            }
            return new PrefabFileContents(files.build(), Set.copyOf(stamps.values()), faults);
        });
    }

    private static String text(Path file, Map<Path, FileStamp> stamps) {
        byte[] content = ArchiveFiles.read(file);
        stampNested(file, content, stamp -> stamps.putIfAbsent(stamp.file(), stamp));
        return PrefabFiles.text(file, content);
    }

    /** Records the stamps of a scene's nested prefab files, including missing ones. Refuses a broken scene. Blocks. */
    public static void stampNested(Path file, byte[] content, Consumer<FileStamp> sink) {
        ProblemCollector problems = new ProblemCollector(String.valueOf(file.getFileName()));
        var unused = new PrefabFinder(new StampingPrefabReader(file, sink), PrefabTemplate.NO_TYPES, false)
                .template(content, LoadLimits.current(), problems);
    }
}
