package dev.espalier.editor.panels.palette;

import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.scene.DefinitionFiles;
import dev.espalier.editor.scene.importing.MapDefinitions;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The palette's view-model. It follows the project's prefabs and types, and the definitions of an open map. */
final class PaletteModel {
    final ObjectProperty<List<PaletteEntry>> entries = new SimpleObjectProperty<>(List.of());

    /** The map whose definitions are not all prefabs yet. */
    final ObjectProperty<Optional<Path>> unadopted = new SimpleObjectProperty<>(Optional.empty());

    /** What could not be read, or the empty string. */
    final StringProperty problem = new SimpleStringProperty("");

    private final AssetActions actions;
    private final EditorDocument document;
    private final RepeatingTask watching;
    private final LatestTaskRunner reading = new LatestTaskRunner();
    private Optional<AssetIndex> files = Optional.empty();
    private Optional<MapDefinitions> definitions = Optional.empty();
    private List<Optional<?>> listedScope = List.of();
    private @Nullable String source;
    private @Nullable Path map;
    private @Nullable FileStamp mapAsRead;
    private boolean savedAsScene;

    PaletteModel(AssetActions actions, Viewport viewport) {
        this.actions = actions;
        document = actions.document();
        // The viewport, which names the map, has no frame while the World view is in front.
        if (document instanceof FileDocument file) {
            FileDocument.Stored stored = file.stored();
            map = stored == null ? file.importedFrom() : stored.isTiledMap() ? stored.path() : null;
        }
        watching = FileWatcher.task(
                () -> Stream.concat(files.stream().flatMap(it -> it.stamps().stream()), Stream.ofNullable(mapAsRead))
                        .toList(),
                changes -> changes.isEmpty() && listedScope.equals(actions.assetScope())
                        ? CompletableFuture.completedFuture(false)
                        : read());
        viewport.beforeFrame(() -> noticeMap(viewport.frame().tiling()));
        document.title().addListener((property, before, now) -> noticeSave());
    }

    void setShown(boolean shown) {
        watching.setRunning(shown);
        refresh();
    }

    private void refresh() {
        if (watching.isRunning()) {
            reading.run(this::read);
        }
    }

    private static boolean isMap(Path file) {
        return AssetFile.Kind.of(file) == AssetFile.Kind.OTHER
                && !file.toString().endsWith(".pack");
    }

    private void noticeMap(TileLayerSummary frame) {
        String now = frame.marks().maps().isEmpty() || !(document instanceof FileDocument) ? null : frame.source();
        if (now != null && !now.equals(source)) {
            source = now;
            map = FileStamp.ofUri(now)
                    .map(FileStamp::file)
                    .filter(PaletteModel::isMap)
                    .orElse(map);
            refresh();
        }
    }

    /** A map that is saved as a scene of a project leaves its own editor, and takes its definitions along. */
    private void noticeSave() {
        if (map != null && !savedAsScene && document instanceof FileDocument file) {
            Path path = file.path();
            savedAsScene = path != null && !isMap(path);
            if (savedAsScene) {
                adopt(true);
            }
        }
    }

    /** Writes the map's definitions as the project's types and prefabs. */
    void adopt(boolean onlyInProject) {
        Path from = map;
        Path folder = document.folder();
        if (from == null || folder == null) {
            return;
        }
        CompletableFuture<Optional<DefinitionFiles.Written>> writing = UserFeedback.quietly(
                progress -> onlyInProject && ProjectFiles.locate(folder).isEmpty()
                        ? Optional.empty()
                        : Optional.of(DefinitionFiles.write(DefinitionFiles.read(from), folder)));
        actions.session()
                .reportFailure("Could not add the definitions of " + from.getFileName(), writing.thenAccept(done -> {
                    done.filter(it -> !onlyInProject || it.types() + it.prefabs() > 0)
                            .ifPresent(it -> actions.session().announce(it.summary()));
                    refresh();
                }));
    }

    private CompletableFuture<?> read() {
        listedScope = actions.assetScope();
        return readDefinitions()
                .thenCompose(read -> actions.assetIndex())
                .thenAccept(index -> {
                    files = index;
                    list();
                })
                .exceptionally(failure -> {
                    problem.set(UserFeedback.describe(failure));
                    return null;
                });
    }

    private CompletableFuture<?> readDefinitions() {
        Path file = map;
        if (file == null) {
            return CompletableFuture.completedFuture(false);
        }
        return UserFeedback.quietly(progress -> FileStamp.of(file)).thenCompose(stamp -> {
            if (stamp.equals(mapAsRead)) {
                return CompletableFuture.completedFuture(false);
            }
            mapAsRead = stamp;
            return UserFeedback.quietly(progress -> DefinitionFiles.read(file)).handle((read, failure) -> {
                definitions = failure == null ? Optional.of(read) : definitions;
                problem.set(failure == null ? String.join("\n", read.warnings()) : UserFeedback.describe(failure));
                return true;
            });
        });
    }

    private void list() {
        Optional<Project> project = actions.session().project().getValue();
        entries.set(PaletteCatalog.of(definitions, files, project, map != null && !savedAsScene));
        boolean pending = PaletteCatalog.of(definitions, files, Optional.empty(), false).stream()
                .anyMatch(entry -> entry.content().isCopied());
        unadopted.set(definitions.filter(it -> pending).map(MapDefinitions::map));
    }
}
