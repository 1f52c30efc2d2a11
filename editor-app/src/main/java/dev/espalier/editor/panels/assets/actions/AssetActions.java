package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.panels.assets.AssetUsage;
import dev.espalier.editor.panels.assets.ProjectLinkIndex;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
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
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** The prefab and asset actions of one tab. If a method returns a future, the caller must show its failure. */
public final class AssetActions implements PrefabHost {
    private final AssetService library;
    private final EditorDocument document;
    private final ClientSession session;
    private final Viewport viewport;

    AssetActions(AssetService library, EditorDocument document, Viewport viewport) {
        this.library = library;
        this.document = document;
        this.session = document.session();
        this.viewport = viewport;
    }

    public WorldSession session() {
        return session;
    }

    /** Reads the project's folder, or else the scene's. A new scene outside a project has none. */
    public CompletableFuture<Optional<AssetIndex>> assetIndex() {
        Optional<Project> project = DocumentPaths.project(document);
        Path folder = document.folder();
        return UserFeedback.quietly(progress -> project.isPresent()
                ? Optional.of(AssetIndex.of(project.get()))
                : folder == null ? Optional.empty() : Optional.of(AssetIndex.in(folder)));
    }

    /** What decides which files {@link #assetIndex} lists. */
    public List<Optional<?>> assetScope() {
        return List.of(DocumentPaths.project(document), Optional.ofNullable(document.folder()));
    }

    public List<TypeDef> types() {
        return DocumentPaths.project(document).map(Project::types).orElse(List.of());
    }

    public void placeInView(Path file) {
        place(file, viewport.camera().x(), viewport.camera().y());
    }

    public void place(Path file, double x, double y) {
        session.reportFailure(
                "Could not place " + AssetFile.stem(file),
                place(PlaceableContent.of(file), viewport.snapped(x, y), null).thenAccept(it -> {
                    List<PathStep> path = it.path();
                    PathStep parent = path.size() < 2 ? null : path.get(path.size() - 2);
                    session.announce("Placed " + Objects.requireNonNullElse(it.name(), AssetFile.stem(file))
                            + (parent == null
                                    ? ""
                                    : " under " + Objects.requireNonNullElse(parent.name(), parent.entity())));
                }));
    }

    /** Puts something at exactly this point of the world, and under this entity if one is given. */
    public CompletableFuture<EntityDetail> place(PlaceableContent content, Point2D at, @Nullable String layer) {
        return new AssetPlacer(document, viewport).place(content, at, layer);
    }

    public EditorDocument document() {
        return document;
    }

    /** Suggests a path for a prefab of the selection, relative to the folder that {@link #makePrefab} uses. */
    public CompletableFuture<String> suggestPrefab() {
        List<String> selected = session.selection().get();
        String folder = DocumentPaths.project(document)
                .map(project ->
                        AssetFile.within(project.folder(), project.assets().resolve(AssetFile.PREFAB_FOLDER)))
                .orElse(AssetFile.PREFAB_FOLDER);
        return session.call(new WorldGetAll(selected.size() == 1 ? selected : List.of()))
                .thenApply(all -> {
                    String name = all.stream()
                            .map(EntityDetail::name)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse("group");
                    String stem = name.toLowerCase(Locale.ROOT)
                            .replaceAll("[^\\p{L}\\p{N}]+", "-")
                            .replaceAll("^-|-$", "");
                    return folder + "/" + (stem.isEmpty() ? "prefab" : stem) + AssetFile.SCENE_ENDING;
                });
    }

    public CompletableFuture<?> makePrefab(String path) {
        try {
            Path typed = DocumentPaths.typed(top(), path);
            Path file = AssetFile.Kind.of(typed) == AssetFile.Kind.SCENE
                    ? typed
                    : typed.resolveSibling(typed.getFileName() + AssetFile.SCENE_ENDING);
            return new MakePrefabAction(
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
        Path folder = DocumentPaths.project(document).map(Project::folder).orElse(document.folder());
        if (folder == null) {
            throw new IOException(
                    document instanceof FileDocument ? "save the scene first" : "the game has no project");
        }
        return folder;
    }

    /** Moves a file. The new path is relative to the project's folder. */
    public CompletableFuture<?> move(Path file, String path) {
        try {
            Project project = DocumentPaths.project(document)
                    .orElseThrow(() -> new IOException(
                            "only a project tells which scenes may use it; File > Project > New Project makes one"));
            return library.mover.move(document, project, file, DocumentPaths.typed(project.folder(), path));
        } catch (IOException | InvalidPathException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** The links of all indexed files, reading open scenes as they are in their tabs. */
    public CompletableFuture<ProjectLinkIndex> links() {
        return links(null);
    }

    private CompletableFuture<ProjectLinkIndex> links(@Nullable EditorDocument asSaved) {
        Map<Path, byte[]> unsaved = new HashMap<>();
        List<CompletableFuture<?>> packing = new ArrayList<>();
        library.workspace.documents(FileDocument.class).forEach(tab -> {
            Path path = tab.path();
            if (path != null && !tab.equals(asSaved) && tab.session().history().mayBeDirty()) {
                packing.add(tab.session()
                        .call(new WorldPack("scene", null, false, path.toUri().toString()))
                        .thenAccept(packed -> unsaved.put(path, packed.bytes())));
            }
        });
        Optional<Project> project = DocumentPaths.project(document);
        return CompletableFuture.allOf(packing.toArray(CompletableFuture<?>[]::new))
                .thenCompose(packed -> assetIndex())
                .thenCompose(currentIndex -> UserFeedback.quietly(
                        progress -> new ProjectLinkIndex(currentIndex.orElseThrow(), project, unsaved)));
    }

    public void open(Path file) {
        library.opener.open(List.of(file));
    }

    /** Opens the scene that holds a link, and selects its entity. */
    public void show(AssetUsage usage) {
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

    private static CompletableFuture<Boolean> select(FileDocument tab, AssetUsage usage) {
        return tab.onWorld(world -> withId(WorldInternals.inside(world), usage.id()))
                .thenApply(entity -> {
                    entity.ifPresent(tab.session().selection()::jumpTo);
                    tab.session().selection().pointAt(usage.component());
                    return entity.isPresent();
                });
    }

    /** The ids of entities that were grafted in this tab have a prefix in the saved text. */
    private static Optional<String> withId(WorldAccess world, String id) {
        Optional<String> prefixed = Optional.empty();
        for (long entity : WorldLookup.subtrees(world.tree(), HandleBits.NONE)) {
            EntityOrigin origin = world.entities().origin(entity);
            if (origin != null && origin.id().equals(id)) {
                return Optional.of(HandleBits.text(entity));
            }
            if (origin != null && id.equals(origin.load().instance() + "/" + origin.id())) {
                prefixed = Optional.of(HandleBits.text(entity));
            }
        }
        return prefixed;
    }

    @Override
    public @Nullable URI scene() {
        return DocumentPaths.scene(document);
    }

    @Override
    public void openPrefab(URI source) {
        Optional<Project> project = DocumentPaths.project(document);
        session.reportFailure(
                "Could not open the prefab",
                UserFeedback.quietly(progress -> DocumentPaths.original(
                                        source, project, document instanceof LiveDocument)
                                .orElseThrow(() -> new IOException("no file here is the original of " + source)))
                        .thenAccept(this::open));
    }

    @Override
    public void apply(OverrideChoice choice) {
        session.reportFailure(
                "Could not apply to the prefab",
                new PrefabOverrideApplier(library.workspace, document)
                        .apply(choice)
                        .thenAccept(file -> session.announce("Applied to " + file.getFileName())));
    }
}
