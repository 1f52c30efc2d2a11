package dev.espalier.editor.assets.actions;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.assets.ProjectLinks;
import dev.espalier.editor.assets.Shelf;
import dev.espalier.editor.assets.Usage;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.session.PrefabHost;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.viewport.Viewport;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.inspector.internal.client.Results;
import dev.espalier.inspector.internal.client.Results.Detail;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The prefab and asset actions of one tab. If a method returns a future, the caller must show its failure. */
public final class AssetActions implements PrefabHost {
    private final Library library;
    private final Document document;
    private final ClientSession session;
    private final Viewport viewport;

    AssetActions(Library library, Document document, Viewport viewport) {
        this.library = library;
        this.document = document;
        this.session = document.session();
        this.viewport = viewport;
    }

    public WorldSession session() {
        return session;
    }

    /** Reads the project's folder, or else the scene's. A new scene outside a project has none. */
    public CompletableFuture<Optional<Shelf>> shelf() {
        Optional<Project> project = Places.project(document);
        Path folder = document.folder();
        return Feedback.quietly(progress -> project.isPresent()
                ? Optional.of(Shelf.of(project.get()))
                : folder == null ? Optional.empty() : Optional.of(Shelf.in(folder)));
    }

    public List<TypeDef> types() {
        return Places.project(document).map(Project::types).orElse(List.of());
    }

    public void placeInView(Path file) {
        place(file, viewport.camera().x(), viewport.camera().y());
    }

    public void place(Path file, double x, double y) {
        session.reportFailure(
                "Could not place " + Asset.stem(file),
                new Placer(document, viewport).place(file, x, y).thenAccept(it -> {
                    List<Results.Step> path = it.path();
                    Results.Step parent = path.size() < 2 ? null : path.get(path.size() - 2);
                    session.announce("Placed " + Objects.requireNonNullElse(it.name(), Asset.stem(file))
                            + (parent == null
                                    ? ""
                                    : " under " + Objects.requireNonNullElse(parent.name(), parent.entity())));
                }));
    }

    /** Suggests a path for a prefab of the selection, relative to the folder that {@link #makePrefab} uses. */
    public CompletableFuture<String> suggestPrefab() {
        List<String> selected = session.selection().get();
        String folder = Places.project(document)
                .map(project -> Asset.within(project.folder(), project.assets().resolve(Asset.PREFAB_FOLDER)))
                .orElse(Asset.PREFAB_FOLDER);
        return session.call(Requests.getAll(selected.size() == 1 ? selected : List.of()))
                .thenApply(all -> {
                    String name = all.stream()
                            .map(Detail::name)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse("group");
                    String stem = name.toLowerCase(Locale.ROOT)
                            .replaceAll("[^\\p{L}\\p{N}]+", "-")
                            .replaceAll("^-|-$", "");
                    return folder + "/" + (stem.isEmpty() ? "prefab" : stem) + Asset.SCENE_ENDING;
                });
    }

    public CompletableFuture<?> makePrefab(String path) {
        try {
            Path typed = Places.typed(top(), path);
            Path file = Asset.Kind.of(typed) == Asset.Kind.SCENE
                    ? typed
                    : typed.resolveSibling(typed.getFileName() + Asset.SCENE_ENDING);
            return new PrefabMaker(
                            document,
                            file,
                            () -> links(document).thenApply(all -> !all.to(file).isEmpty()))
                    .make(session.selection().get())
                    .thenRun(() -> session.announce(
                            "Made " + file.getFileName() + "; the selection is now an instance of it"));
        } catch (IOException | InvalidPathException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Path top() throws IOException {
        Path folder = Places.project(document).map(Project::folder).orElse(document.folder());
        if (folder == null) {
            throw new IOException(
                    document instanceof FileDocument ? "save the scene first" : "the game has no project");
        }
        return folder;
    }

    /** Moves a file. The new path is relative to the project's folder. */
    public CompletableFuture<?> move(Path file, String path) {
        try {
            Project project = Places.project(document)
                    .orElseThrow(() -> new IOException(
                            "only a project tells which scenes may use it; File > Project > New Project makes one"));
            return library.mover.move(document, project, file, Places.typed(project.folder(), path));
        } catch (IOException | InvalidPathException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** The links of all indexed files, reading open scenes as they are in their tabs. */
    public CompletableFuture<ProjectLinks> links() {
        return links(null);
    }

    private CompletableFuture<ProjectLinks> links(@Nullable Document asSaved) {
        Map<Path, byte[]> unsaved = new HashMap<>();
        List<CompletableFuture<?>> packing = new ArrayList<>();
        library.workspace.documents(FileDocument.class).forEach(tab -> {
            Path path = tab.path();
            if (path != null && !tab.equals(asSaved) && tab.session().history().mayBeDirty()) {
                packing.add(tab.session()
                        .call(Requests.pack("scene", null, false, path.toUri().toString()))
                        .thenAccept(packed -> unsaved.put(path, packed.bytes())));
            }
        });
        Optional<Project> project = Places.project(document);
        return CompletableFuture.allOf(packing.toArray(CompletableFuture<?>[]::new))
                .thenCompose(packed -> shelf())
                .thenCompose(
                        shelf -> Feedback.quietly(progress -> new ProjectLinks(shelf.orElseThrow(), project, unsaved)));
    }

    public void open(Path file) {
        library.opener.open(List.of(file));
    }

    /** Opens the scene that holds a link, and selects its entity. */
    public void show(Usage usage) {
        session.reportFailure(
                "Could not show " + usage.entity(),
                library.opener
                        .open(usage.holder())
                        .exceptionally(reported -> false)
                        .thenCompose(opened -> library.workspace
                                .active()
                                .get()
                                .filter(tab -> opened)
                                .map(tab -> select((FileDocument) tab, usage))
                                .orElseGet(() -> CompletableFuture.completedFuture(false))));
    }

    private static CompletableFuture<Boolean> select(FileDocument tab, Usage usage) {
        return tab.onWorld(world -> withId(LocalWorld.of(world), usage.id())).thenApply(entity -> {
            entity.ifPresent(tab.session().selection()::jumpTo);
            tab.session().selection().pointAt(usage.component());
            return entity.isPresent();
        });
    }

    /** The ids of entities that were grafted in this tab have a prefix in the saved text. */
    private static Optional<String> withId(WorldAccess world, String id) {
        Optional<String> prefixed = Optional.empty();
        for (long entity : Lookup.subtrees(world.tree(), Handles.NONE)) {
            Origin origin = world.entities().origin(entity);
            if (origin != null && origin.id().equals(id)) {
                return Optional.of(Handles.text(entity));
            }
            if (origin != null && id.equals(origin.load().instance() + "/" + origin.id())) {
                prefixed = Optional.of(Handles.text(entity));
            }
        }
        return prefixed;
    }

    @Override
    public @Nullable URI scene() {
        return Places.scene(document);
    }

    @Override
    public void openPrefab(URI source) {
        Optional<Project> project = Places.project(document);
        session.reportFailure(
                "Could not open the prefab",
                Feedback.quietly(progress -> Places.original(source, project, document instanceof LiveDocument)
                                .orElseThrow(() -> new IOException("no file here is the original of " + source)))
                        .thenAccept(this::open));
    }

    @Override
    public void apply(Value.Struct choice) {
        session.reportFailure(
                "Could not apply to the prefab",
                new Applier(library.workspace, document)
                        .apply(choice)
                        .thenAccept(file -> session.announce("Applied to " + file.getFileName())));
    }
}
