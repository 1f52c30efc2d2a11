package dev.espalier.editor.panels.search;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.levels.EntityAddress;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.document.levels.ProjectEdit;
import dev.espalier.editor.document.levels.ProjectLevels;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.panels.links.LevelLinkService;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** A window's search of its project. The tabs share it, so that it stays while the user visits its matches. For the UI thread. */
public final class ProjectSearchModel {
    /** What the text means. */
    enum Mode {
        NAME,
        QUERY
    }

    /** The entity whose usages are listed in place of the text's matches. */
    record Usages(EntityAddress of, String name) {}

    final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.NAME);
    final StringProperty text = new SimpleStringProperty("");
    final ObjectProperty<Optional<Usages>> usages = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<ProjectMatches> matches = new SimpleObjectProperty<>(ProjectMatches.NONE);
    final BooleanProperty busy = new SimpleBooleanProperty();

    /** Why the search or the last edit was refused, or the empty string. */
    final StringProperty refusal = new SimpleStringProperty("");

    /** The query whose matches are listed, or the empty string. */
    final StringProperty answered = new SimpleStringProperty("");

    private final LevelLinkService links;
    private final ProjectQuery query;
    private final AtomicInteger requests = new AtomicInteger();
    private final LatestTaskRunner searches = new LatestTaskRunner();
    private final Map<EditorDocument, Runnable> raisers = new HashMap<>();

    public ProjectSearchModel(LevelLinkService links) {
        this.links = links;
        query = new ProjectQuery(links.directory());
    }

    /** Sets what shows a tab's panel; null when the tab closes. */
    void setRaiser(EditorDocument document, @Nullable Runnable raiser) {
        raisers.compute(document, (tab, old) -> raiser);
    }

    private String expr() {
        String typed = text.get().strip();
        return typed.isEmpty() || mode.get() == Mode.QUERY ? typed : ProjectQuery.nameQuery(typed);
    }

    /** Outside a project, the open files are its levels. */
    private List<Path> openFiles() {
        return links.workspace()
                .documents(FileDocument.class)
                .map(FileDocument::path)
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<Path> levels(LevelFiles files, List<Path> open) throws IOException {
        return files.project().isPresent()
                ? ProjectLevels.withMaps(files.project().get())
                : open;
    }

    /** Searches the project of a tab. */
    void search(EditorDocument from) {
        busy.set(true);
        int request = requests.incrementAndGet();
        searches.run(() -> {
            LevelFiles files =
                    LevelFiles.of(links.workspace(), from.session().project().getValue());
            List<Path> open = openFiles();
            Optional<Usages> wanted = usages.get();
            String expr = wanted.isPresent() ? "" : expr();
            String name = mode.get() == Mode.NAME ? text.get().strip() : null;
            return UserFeedback.quietly(progress -> {
                        if (wanted.isPresent()) {
                            return EntityUsages.find(
                                    files,
                                    files.project().isPresent()
                                            ? ProjectLevels.withPrefabs(
                                                    files.project().get())
                                            : open,
                                    wanted.get().of());
                        }
                        if (expr.isEmpty()) {
                            return ProjectMatches.NONE;
                        }
                        synchronized (query) {
                            return name != null
                                    ? query.searchNames(files, levels(files, open), name)
                                    : query.search(files, levels(files, open), expr, () -> requests.get() == request);
                        }
                    })
                    .whenComplete((found, failure) -> {
                        if (!searches.isOutdated()) {
                            refusal.set(failure == null ? "" : EditFailures.explain(failure));
                            answered.set(failure == null ? expr : "");
                            matches.set(failure == null ? found : ProjectMatches.NONE);
                            busy.set(false);
                        }
                    });
        });
    }

    CompletableFuture<?> findUsages(FileDocument tab, String entity) {
        Path file = Objects.requireNonNull(tab.path());
        LevelFiles files = LevelFiles.of(links.workspace(), Optional.empty());
        return UserFeedback.quietly(progress -> {
                    try (OpenedLevel level = files.open(file)) {
                        return new Usages(new EntityAddress(file, level.idOf(entity)), level.nameOf(entity));
                    }
                })
                .thenAccept(wanted -> {
                    usages.set(Optional.of(wanted));
                    search(tab);
                });
    }

    /** Edits the matches that the listed query has now, as one step of this tab's history. */
    @SuppressWarnings("FutureReturnValueIgnored") // A refusal is shown beside the box.
    void applyToAll(EditorDocument owner, String typed) {
        String expr = answered.get();
        List<Path> open = openFiles();
        Path typedIn = Objects.requireNonNullElse(owner.folder(), Path.of("").toAbsolutePath())
                .resolve("untitled" + AssetFile.SCENE_ENDING);
        ProjectEdit.run(links.workspace(), owner, typed.strip() + " in all levels", files -> {
                    synchronized (query) {
                        return query.edit(files, levels(files, open), expr, typed, typedIn);
                    }
                })
                .whenComplete((edited, failure) -> {
                    refusal.set(failure == null ? "" : EditFailures.explain(failure));
                    if (failure == null) {
                        owner.session()
                                .announce("Edited " + DisplayText.entities(edited.total()) + " in "
                                        + DisplayText.count(edited.levels(), "level", "levels"));
                    }
                });
    }

    /** Goes to a match, and shows the list in that tab too. */
    CompletableFuture<?> show(ProjectMatches.Row row) {
        return links.show(row.address()).thenAccept(tab -> {
            raisers.getOrDefault(tab, () -> {}).run();
            if (!row.component().isEmpty()) {
                tab.session().selection().pointAt(row.component());
            }
        });
    }
}
