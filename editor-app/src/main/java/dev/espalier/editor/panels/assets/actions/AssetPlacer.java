package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.arrange.LayerOrderPlanner;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Puts a prefab's instance, or an image's sprite, into a world as one step. */
record AssetPlacer(EditorDocument document, Viewport viewport) {
    private static final int MAX_SIBLINGS = 10_000;
    private static final String LDTK_LEVEL = "LdtkLevelInfo";
    private static final List<String> PICTURE_TYPES = List.of("Sprite", "Shape", "TileLayer", "IntGrid");

    /** Selects the new entity and returns it. With no layer, the selection decides its parent. */
    CompletableFuture<EntityDetail> place(PlaceableContent content, Point2D at, @Nullable String layer) {
        ClientSession session = document.session();
        String selected = session.selection().primary();
        return session.history()
                .perform(
                        "Place " + content.name(),
                        () -> graft(content, selected, layer).thenCompose(it -> position(it, content, at, selected)),
                        GraftResult::undo)
                .thenCompose(placed -> {
                    session.selection().jumpTo(placed.roots().get(0));
                    return session.call(new WorldGet(placed.roots().get(0)));
                });
    }

    private CompletableFuture<GraftResult> graft(
            PlaceableContent content, @Nullable String selected, @Nullable String layer) {
        double pixels = DocumentPaths.project(document)
                .map(it -> it.settings().pixelsPerUnit())
                .orElse(1.0);
        return DocumentPaths.home(document)
                .thenCompose(home -> UserFeedback.quietly(progress -> archive(content, home.file(), pixels))
                        .thenCompose(archive -> (layer == null
                                        ? parent(selected, home.file())
                                        : CompletableFuture.completedFuture(Optional.of(layer)))
                                .thenCompose(parent -> document.session()
                                        .call(new WorldGraft(
                                                archive,
                                                parent.orElse(null),
                                                (content.isCopied()
                                                                ? content.file().toUri()
                                                                : home.uri())
                                                        .toString(),
                                                true,
                                                false)))));
    }

    private static byte[] archive(PlaceableContent content, Path scene, double pixelsPerUnit) throws IOException {
        if (content.isCopied()) {
            return content.scene().getBytes(StandardCharsets.UTF_8);
        }
        return AssetFile.Kind.of(content.file()) == AssetFile.Kind.SCENE
                ? PrefabFiles.placement(content.file(), scene)
                : sprite(content.file(), scene, pixelsPerUnit);
    }

    private static byte[] sprite(Path image, Path scene, double pixelsPerUnit) throws IOException {
        Sprite sprite = new Sprite();
        sprite.image = AssetFile.within(Objects.requireNonNull(scene.getParent()), image);
        if (pixelsPerUnit != 1) {
            Image picture = ImageFileDecoder.decode(ArchiveFiles.read(image), image.toString());
            sprite.width = (float) (picture.getWidth() / pixelsPerUnit);
            sprite.height = (float) (picture.getHeight() / pixelsPerUnit);
        }
        try (World world = ArchiveFiles.valueWorld();
                ByteArrayOutputStream out = new ByteArrayOutputStream()) {
            world.hierarchy().rename(world.create(sprite, new Transform2D()), AssetFile.stem(image));
            Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, ArchiveFormat.SCENE);
            return out.toByteArray();
        }
    }

    private CompletableFuture<GraftResult> position(
            GraftResult grafted, PlaceableContent content, Point2D at, @Nullable String selected) {
        ClientSession session = document.session();
        return session.call(new WorldGet(grafted.roots().get(0)))
                // The prefab may have added types that the session has not received yet.
                .thenCombine(
                        session.call(new RegistrySchema()),
                        (entity, schema) -> PlacementEdits.at(
                                entity, at, viewport, DocumentPaths.mapping(document, schema), schema))
                .thenCombine(
                        // A map's editor gives all objects of one kind the same name.
                        content.isCopied()
                                ? CompletableFuture.completedFuture(Optional.<Edit>empty())
                                : numbering(grafted.roots().get(0)),
                        (moves, rename) ->
                                Stream.concat(moves.stream(), rename.stream()).toList())
                .thenCombine(
                        ordering(grafted.roots().get(0), selected),
                        (moves, orders) ->
                                Stream.concat(moves.stream(), orders.stream()).toList())
                .thenCompose(edits -> session.call(new WorldPatch(edits)))
                .thenApply(moved -> grafted)
                .exceptionallyCompose(failure -> session.call(new WorldPatch(grafted.undo()))
                        .thenCompose(removed -> CompletableFuture.failedFuture(failure)));
    }

    private CompletableFuture<List<Edit>> ordering(String placed, @Nullable String selected) {
        ClientSession session = document.session();
        return session.call(new RegistrySchema())
                .thenCompose(schema -> session.call(
                        new ViewportRequest(null, DocumentPaths.mapping(document, schema), false, List.of(), List.of())
                                .call()))
                .thenApply(frame -> LayerOrderPlanner.ofPlaced(
                        frame,
                        HandleBits.parse(placed),
                        selected == null ? HandleBits.NONE : HandleBits.parse(selected)));
    }

    /** Names a second sibling Slime "Slime 2", so that entity paths and Keep Changes can tell them apart. */
    private CompletableFuture<Optional<Edit>> numbering(String placed) {
        ClientSession session = document.session();
        return session.call(new WorldGet(placed))
                .thenCompose(entity -> session.call(new WorldChildren(entity.parent(), 0, MAX_SIBLINGS))
                        .thenApply(siblings -> {
                            Set<String> taken = siblings.rows().stream()
                                    .filter(it -> !it.entity().equals(placed))
                                    .map(it -> Objects.toString(it.name(), ""))
                                    .collect(Collectors.toSet());
                            if (entity.name() == null || !taken.contains(entity.name())) {
                                return Optional.empty();
                            }
                            int number = 2;
                            while (taken.contains(entity.name() + " " + number)) {
                                number++;
                            }
                            return Optional.of(Edit.rename(placed, entity.name() + " " + number));
                        }));
    }

    /** Places inside a selected group and next to anything else, so that consecutive drops make siblings. */
    private CompletableFuture<Optional<String>> parent(@Nullable String selected, Path scene) {
        ClientSession session = document.session();
        CompletableFuture<List<EntityDetail>> above = selected == null
                ? CompletableFuture.completedFuture(List.of())
                : session.call(new WorldGet(selected))
                        .thenCompose(it -> session.call(new WorldGetAll(
                                it.path().stream().map(step -> step.entity()).toList())));
        return above.thenCompose(path -> {
            int end = path.size();
            while (end > 0
                    && BuiltInComponent.PREFAB_PART.isOn(path.get(end - 1).components())) {
                end--;
            }
            end -= end > 0 && !isGroup(path.get(end - 1)) ? 1 : 0;
            return end > 0
                    ? CompletableFuture.completedFuture(
                            Optional.of(path.get(end - 1).entity()))
                    : onlyRoot(scene);
        });
    }

    /** A second root would turn a prefab's instances into groups. */
    private CompletableFuture<Optional<String>> onlyRoot(Path scene) {
        ClientSession session = document.session();
        Path top = DocumentPaths.project(document).map(Project::folder).orElse(scene.getRoot());
        return session.call(new WorldChildren(null, 0, 1))
                .thenCompose(roots -> roots.total() != 1
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : session.call(new WorldGet(roots.rows().get(0).entity()))
                                .thenApply(root -> Optional.of(root.entity())
                                        .filter(it -> isGroup(root) || AssetFile.isAmongPrefabs(top, scene))));
    }

    private boolean isGroup(EntityDetail entity) {
        ComponentNormalizer names =
                new ComponentNormalizer(document.session().schema().getValue());
        return DocumentPaths.mapping(document, names.schema()).types().stream()
                        .filter(type -> !type.image().isEmpty()
                                || !type.icon().isEmpty()
                                || type.slots().containsKey(MappedAspect.IMAGE))
                        .noneMatch(type -> entity.components().has(names.shortName(type.name())))
                && !BuiltInComponent.PREFAB_INSTANCE.isOn(entity.components())
                && (entity.components().has(LDTK_LEVEL)
                        || PICTURE_TYPES.stream().noneMatch(entity.components()::has));
    }
}
