package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds the files that a tab's world corresponds to. */
public final class DocumentPaths {
    /**
     * The scene that new entities belong to.
     *
     * @param uri the world's name for the scene
     * @param file where it is, or would be, among the project's files
     */
    record Home(URI uri, Path file) {}

    private DocumentPaths() {}

    static @Nullable URI scene(EditorDocument document) {
        return document instanceof FileDocument file && file.path() != null
                ? file.path().toUri()
                : null;
    }

    static Optional<Project> project(EditorDocument document) {
        return document.session().project().getValue();
    }

    static ViewportMapping mapping(EditorDocument document, Schema schema) {
        return ResolvedMappings.of(project(document), schema).mapping();
    }

    /** The file to read and edit for what a world loaded, which in a game may be a build's copy. Blocks. */
    public static Optional<Path> original(URI source, Optional<Project> project, boolean live) throws IOException {
        Optional<Path> own = GameScenes.placeOf(source).filter(file -> !source.isOpaque());
        return live ? GameScenes.original(source, project.map(Project::folder)).or(() -> own) : own;
    }

    /** Gives the entities of a new scene a file that their paths can be relative to. */
    public static CompletableFuture<?> anchor(FileDocument document) {
        return home(document);
    }

    static CompletableFuture<Home> home(EditorDocument document) {
        Path folder = document.folder();
        Path unsaved =
                (folder == null ? Path.of("").toAbsolutePath() : folder).resolve("untitled" + AssetFile.SCENE_ENDING);
        if (document instanceof FileDocument file) {
            Path path = Objects.requireNonNullElse(file.path(), unsaved);
            return file.onWorld(world -> anchor(WorldInternals.inside(world), path));
        }
        Optional<Project> project = project(document);
        return document.session()
                .call(GameScenes.list())
                .exceptionally(noScenes -> List.of())
                .thenCompose(scenes -> UserFeedback.quietly(progress -> {
                    for (URI scene : scenes) {
                        Optional<Path> file = original(scene, project, true);
                        if (file.isPresent()) {
                            return new Home(scene, file.get());
                        }
                    }
                    return new Home(unsaved.toUri(), unsaved);
                }));
    }

    /** The entities of a new scene came from no file, so saving elsewhere could not rewrite their paths. */
    private static Home anchor(WorldAccess world, Path file) {
        if (world.entities().loads().stream().anyMatch(load -> load.source() == null)) {
            URI source = URI.create(Objects.requireNonNullElse(
                    AssetUriResolver.firstFile(world), file.toUri().toString()));
            for (long entity : WorldLookup.subtrees(world.tree(), HandleBits.NONE)) {
                EntityOrigin origin = world.entities().origin(entity);
                if (origin != null && origin.load().source() == null) {
                    EntityOrigin.Load load = new EntityOrigin.Load(origin.load().instance(), source);
                    world.entities().setOrigin(entity, new EntityOrigin(load, origin.id(), origin.extras()));
                }
            }
        }
        return new Home(file.toUri(), file);
    }

    /** Resolves a path that the user typed against a folder. */
    static Path typed(Path folder, String text) throws IOException {
        String path = text.strip().replace('\\', '/');
        if (path.isEmpty() || path.endsWith("/")) {
            throw new IOException("it needs a name");
        }
        if (path.chars().anyMatch(c -> c < ' ' || "<>:\"|?*".indexOf(c) >= 0)) {
            throw new IOException("a name with any of < > : \" | ? * does not work on every system");
        }
        if (Arrays.stream(path.split("/", -1)).anyMatch(name -> name.matches("\\.[^.].*"))) {
            throw new IOException("a name that starts with a dot is hidden");
        }
        return folder.resolve(path).normalize();
    }
}
