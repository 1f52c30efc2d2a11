package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.ProjectEdit;
import dev.espalier.editor.document.levels.ProjectLevels;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.FileCopies;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.actions.AssetFileActions;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.offscreen.DrawableLevel;
import dev.espalier.editor.panels.viewport.offscreen.LevelOutline;
import dev.espalier.editor.panels.viewport.offscreen.LevelThumbnail;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** What the user does to the levels around one tab. Each change is one undo step, and a failure is reported. */
public final class LevelActions {
    private static final String LEVEL_FOLDER = "levels";
    private static final String FIRST_NAME = "level-1";

    /** Writes the file of a new level. */
    private interface LevelWriter {
        void write(LevelFiles files, Path file) throws IOException;
    }

    public final WorldModel model;

    private final LevelService service;
    private final AssetActions assets;
    private final AssetFileActions assetFiles;
    private final FileDocument document;
    private final ClientSession session;
    private boolean browserShown;

    LevelActions(LevelService service, WorldModel model, AssetActions assets, AssetFileActions assetFiles) {
        this.assetFiles = assetFiles;
        this.service = service;
        this.model = model;
        this.assets = assets;
        document = model.document;
        session = document.session();
    }

    public WorldSession session() {
        return session;
    }

    /** While the Levels browser is in sight, it stays so in the tab of a level that is opened. */
    public void setBrowserShown(boolean shown) {
        browserShown = shown;
    }

    /** Brings a level into a viewport. */
    public void open(LevelKey key) {
        session.reportFailure("Could not open the level", opened(key));
    }

    /** Gives the model of the tab that edits the level; empty if it could not be opened, which the user was told. */
    private CompletableFuture<Optional<WorldModel>> opened(LevelKey key) {
        if (!(key instanceof LevelKey.OfFile level)) {
            // The tile tools follow the selection into the room, but a selected room would be moved by a drag over it.
            session.selection().jumpTo(HandleBits.text(((LevelKey.OfRoom) key).entity()));
            session.selection().set(List.of());
            model.setEditedRoom(key);
            model.opened();
            return CompletableFuture.completedFuture(Optional.of(model));
        }
        boolean browsing = browserShown;
        return service.opener
                .open(level.file())
                .exceptionally(reported -> false)
                .thenApply(shown -> service.workspace
                        .active()
                        .get()
                        .filter(tab -> shown && tab instanceof FileDocument)
                        .map(tab -> {
                            WorldModel other = service.modelOf((FileDocument) tab);
                            model.worldFile()
                                    .filter(world -> model.worlds().contains(world) && !other.equals(model))
                                    .ifPresent(other::preferWorld);
                            other.opened();
                            if (browsing) {
                                other.raiseBrowser();
                            }
                            return other;
                        }));
    }

    /** Opens a level and selects its entity, whose components are its bounds, background and fields. */
    public void showProperties(LevelKey key) {
        BoundingRect area = model.level(key).map(WorldLevel::area).orElse(LevelThumbnail.USUAL_AREA);
        session.reportFailure(
                "Could not show the level's properties",
                opened(key)
                        .thenCompose(tab -> tab.isEmpty()
                                ? CompletableFuture.completedFuture(null)
                                : entityOf(tab.get(), key, area)
                                        .thenAccept(tab.get().document.session().selection()::jumpTo)));
    }

    /** A scene that has no level entity gets one, with the rectangle of what it draws. */
    private static CompletableFuture<String> entityOf(WorldModel tab, LevelKey key, BoundingRect area) {
        if (key instanceof LevelKey.OfRoom room) {
            return CompletableFuture.completedFuture(HandleBits.text(room.entity()));
        }
        return tab.document.onWorld(SceneSurvey::of).thenCompose(survey -> {
            if (!survey.outlines().isEmpty()) {
                return CompletableFuture.completedFuture(
                        HandleBits.text(survey.outlines().get(0).entity()));
            }
            Edit bounds = survey.boundsEdit("Level", area, tab.document.path(), tab.isYUp());
            return tab.document
                    .session()
                    .edit("Add the level's bounds", List.of(bounds))
                    .thenApply(result -> result.created().values().iterator().next());
        });
    }

    /** Moves levels in the world. */
    public void move(List<WorldLevel> levels, double dx, double dy) {
        List<WorldLevel> moved =
                levels.stream().map(level -> level.shifted(dx, dy)).toList();
        String label = "Move " + (levels.size() == 1 ? levels.get(0).name() : levels.size() + " levels");
        session.reportFailure(
                "Could not move the level",
                model.showUntil(moved, model.showsRooms() ? moveRooms(label, levels, dx, dy) : place(label, moved)));
    }

    private CompletableFuture<?> moveRooms(String label, List<WorldLevel> rooms, double dx, double dy) {
        Point2D move = inScene(dx, dy);
        return session.history()
                .perform(
                        label,
                        () -> patch(world -> rooms.stream()
                                .map(room -> LevelOutline.shift(world, entityOf(room), move.getX(), move.getY()))
                                .toList()),
                        PatchResult::undo);
    }

    private Point2D inScene(double dx, double dy) {
        Affine2D back = model.toWorld().inverse();
        return new Point2D(back.x(dx, dy) - back.tx(), back.y(dx, dy) - back.ty());
    }

    private static long entityOf(WorldLevel room) {
        return ((LevelKey.OfRoom) room.key()).entity();
    }

    private static Path fileOf(WorldLevel level) {
        return ((LevelKey.OfFile) level.key()).file();
    }

    /** Applies edits that are planned on the world's own thread, outside the history. */
    private CompletableFuture<PatchResult> patch(Function<WorldAccess, List<Edit>> plan) {
        return document.onWorld(world -> plan.apply(WorldInternals.inside(world)))
                .thenCompose(edits -> session.call(new WorldPatch(edits)));
    }

    private CompletableFuture<?> place(String label, List<WorldLevel> moved) {
        List<TiledWorldFile.Entry> entries = entriesFor(moved);
        return changeWorld(label, world -> world.with(entries));
    }

    /** Unplaced levels that these touch are placed too, and in a new world all are, so that the picture stays. */
    private List<TiledWorldFile.Entry> entriesFor(List<WorldLevel> moved) {
        boolean fresh = model.world().map(world -> world.entries().isEmpty()).orElse(true);
        return Stream.concat(
                        model.levels().stream()
                                .filter(level -> !level.placed()
                                        && (fresh
                                                || moved.stream()
                                                        .anyMatch(it -> it.box().touches(level.box())))),
                        moved.stream())
                .map(level -> level.entry(fileOf(level)))
                .toList();
    }

    private CompletableFuture<?> changeWorld(String label, LevelFileEdits.WorldChange change) {
        Optional<Path> world = model.worldFile();
        return ProjectEdit.run(
                service.workspace,
                document,
                label,
                files -> LevelFileEdits.changeWorld(files, required(world), change));
    }

    private static Path required(Optional<Path> world) throws IOException {
        return world.orElseThrow(() -> new IOException("save the scene, or open a project, first"));
    }

    /** Sets the size of a cell of the world's grid, or for 0 lets levels lie freely. No level moves. */
    public CompletableFuture<?> setGrid(double width, double height) {
        String label = width > 0 ? "Set the world's grid" : "Arrange levels freely";
        Dimension2D cell = new Dimension2D(width, height);
        if (!model.showsRooms()) {
            return changeWorld(label, world -> world.withGrid(width, height)).thenCompose(done -> model.refresh());
        }
        if (model.survey().ldtkWorld() != HandleBits.NONE) {
            return session.edit(label, model.survey().gridEdits(cell));
        }
        model.setRoomGrid(cell);
        return CompletableFuture.completedFuture(true);
    }

    /** The level whose layers a new one gets. */
    private Optional<WorldLevel> example() {
        return model.chosenLevels().stream()
                .findFirst()
                .or(model::current)
                .or(() -> model.levels().stream().findFirst());
    }

    /**
     * Makes a level with the layers, size and fields of the chosen or the edited one, and nothing on them.
     *
     * @param at its top left corner in the world; null for the first free place to the right
     */
    public CompletableFuture<LevelKey> create(@Nullable Point2D at) {
        Optional<WorldLevel> like = example();
        return like.isEmpty() ? createBlank(at) : copy("New Level", like.get(), true, at);
    }

    /** Makes a level file that has only bounds. */
    public CompletableFuture<LevelKey> createBlank(@Nullable Point2D at) {
        BoundingRect size = example().map(WorldLevel::box).orElse(LevelThumbnail.USUAL_AREA);
        BoundingRect area = BoundingRect.sized(0, model.isYUp() ? -size.height() : 0, size.width(), size.height());
        return addFile(
                "New Level",
                FIRST_NAME + AssetFile.SCENE_ENDING,
                area,
                at,
                (files, file) ->
                        files.write(file, NewLevelFile.blank(AssetFile.stem(file), size.width(), size.height())));
    }

    public CompletableFuture<LevelKey> createFrom(Path template, @Nullable Point2D at) {
        return UserFeedback.quietly(progress -> {
                    try (DrawableLevel level = new DrawableLevel(template)) {
                        return LevelThumbnail.of(level, HandleBits.NONE, 1).area();
                    }
                })
                .thenCompose(area -> addFile(
                        "New Level from " + AssetFile.stem(template),
                        AssetFile.stem(template) + "-1" + FileCopies.endingOf(template),
                        area,
                        at,
                        (files, file) -> {
                            LevelFileEdits.copy(files, template, file);
                            LevelFileEdits.nameAfterFile(files, file);
                        }));
    }

    public CompletableFuture<LevelKey> duplicate(WorldLevel level) {
        return copy("Duplicate " + level.name(), level, false, null);
    }

    private CompletableFuture<LevelKey> copy(String label, WorldLevel level, boolean emptied, @Nullable Point2D at) {
        if (model.showsRooms()) {
            return copyRoom(label, level, emptied, at);
        }
        Path original = fileOf(level);
        BoundingRect area = level.area();
        boolean yUp = model.isYUp();
        return addFile(
                label,
                emptied ? FIRST_NAME + FileCopies.endingOf(original) : String.valueOf(original.getFileName()),
                area,
                at,
                (files, file) -> {
                    LevelFileEdits.copy(files, original, file);
                    if (emptied) {
                        LevelFileEdits.empty(files, file, area, yUp);
                    }
                    LevelFileEdits.nameAfterFile(files, file);
                });
    }

    /** Puts a level at a point, or else beside the chosen or the edited one, and then where it covers no other. */
    private WorldLevel freePlace(WorldLevel level, @Nullable Point2D at) {
        BoundingRect beside = example().map(WorldLevel::box).orElse(BoundingRect.at(0, 0));
        Point2D corner = at != null ? at : new Point2D(beside.left(), beside.top());
        Point2D move = corner.subtract(level.box().left(), level.box().top());
        if (at != null) {
            double reach = Math.min(level.box().width(), level.box().height()) / 4;
            move = WorldArrangement.snapped(level.box(), move, model.levels(), model.grid(), reach);
        }
        return WorldArrangement.inFreePlace(level.shifted(move.getX(), move.getY()), model.levels(), model.grid());
    }

    private CompletableFuture<LevelKey> addFile(
            String label, String name, BoundingRect area, @Nullable Point2D at, LevelWriter writer) {
        Optional<Path> world = model.worldFile();
        Optional<Path> folder = example()
                .filter(level -> level.key() instanceof LevelKey.OfFile)
                .map(level -> fileOf(level).resolveSibling(""))
                .or(() -> model.project().map(project -> project.assets().resolve(LEVEL_FOLDER)))
                .or(() -> Optional.ofNullable(document.folder()));
        WorldLevel place =
                freePlace(new WorldLevel(new LevelKey.OfFile(Path.of(name)), name, Point2D.ZERO, area, 0, true), at);
        List<TiledWorldFile.Entry> entries = new ArrayList<>(entriesFor(List.of(place)));
        entries.remove(entries.size() - 1);
        return chosenOnceListed(ProjectEdit.run(service.workspace, document, label, files -> {
            Path file = FileCopies.freeName(required(folder).resolve(name));
            writer.write(files, file);
            entries.add(place.entry(file));
            LevelFileEdits.changeWorld(files, required(world), before -> before.with(entries));
            return new LevelKey.OfFile(file);
        }));
    }

    private CompletableFuture<LevelKey> chosenOnceListed(CompletableFuture<LevelKey> making) {
        return making.thenCompose(key -> model.refresh().thenApply(done -> {
            model.chosen.set(Set.of(key));
            return key;
        }));
    }

    private CompletableFuture<LevelKey> copyRoom(String label, WorldLevel room, boolean emptied, @Nullable Point2D at) {
        Point2D offset = freePlace(room, at).origin().subtract(room.origin());
        Point2D move = inScene(offset.getX(), offset.getY());
        Set<String> names = model.levels().stream().map(WorldLevel::name).collect(Collectors.toSet());
        String name = FileCopies.freeName(emptied ? "Level_1" : room.name(), "_", names::contains);
        String original = HandleBits.text(entityOf(room));
        return chosenOnceListed(ChainedPatches.perform(
                        session, label, List.of(Edit.duplicate(List.of(original))), made -> {
                            String copy = Objects.requireNonNull(made.created().get(original));
                            long entity = HandleBits.parse(copy);
                            return document.onWorld(scene -> {
                                WorldAccess world = WorldInternals.inside(scene);
                                List<Edit> edits =
                                        new ArrayList<>(emptied ? LevelEmptier.edits(world, entity) : List.of());
                                edits.add(Edit.rename(copy, name));
                                edits.add(LevelOutline.shift(world, entity, move.getX(), move.getY()));
                                Value.Struct ldtk = LevelOutline.fields(world, entity, LevelOutline.LDTK_LEVEL);
                                if (ldtk.has("iid")) {
                                    edits.add(Edit.put(
                                            copy,
                                            LevelOutline.LDTK_LEVEL,
                                            ldtk.with(
                                                            "iid",
                                                            Value.of(UUID.randomUUID()
                                                                    .toString()))
                                                    .with("neighbours", Value.items(List.of()))));
                                }
                                return edits;
                            });
                        })
                .thenApply(made -> model.roomKey(
                        HandleBits.parse(Objects.requireNonNull(made.created().get(original))))));
    }

    /** Copies a level file into the folder of templates. */
    public void saveAsTemplate(WorldLevel level) {
        Path original = fileOf(level);
        Optional<Path> top = model.project().map(Project::folder).or(() -> Optional.ofNullable(document.folder()));
        session.reportFailure(
                "Could not save the template",
                ProjectEdit.run(service.workspace, document, "Save " + level.name() + " as a template", files -> {
                            Path file = FileCopies.freeName(required(top)
                                    .resolve(ProjectLevels.TEMPLATE_FOLDER)
                                    .resolve(original.getFileName()));
                            LevelFileEdits.copy(files, original, file);
                            return file;
                        })
                        .thenCompose(file -> {
                            session.announce("New Level now offers " + AssetFile.stem(file));
                            return model.refresh();
                        }));
    }

    /** The caller shows a failure. */
    public CompletableFuture<?> rename(WorldLevel level, String typed) {
        String name = typed.strip();
        if (name.isEmpty()) {
            return CompletableFuture.failedFuture(new IOException("it needs a name"));
        }
        if (!model.showsRooms() && name.matches(".*[/\\\\:*?\"<>|\\p{Cntrl}].*")) {
            return CompletableFuture.failedFuture(
                    new IOException("a file's name cannot have any of / \\ : * ? \" < > |"));
        }
        if (model.showsRooms()) {
            return session.edit("Rename " + level.name(), List.of(Edit.rename(HandleBits.text(entityOf(level)), name)));
        }
        Path file = fileOf(level);
        String folder = model.project()
                .map(project -> AssetFile.within(project.folder(), file.resolveSibling("")))
                .orElse("");
        Path renamed = file.resolveSibling(name + FileCopies.endingOf(file));
        return assets.move(file, (folder.isEmpty() ? "" : folder + "/") + name + FileCopies.endingOf(file))
                .thenCompose(done -> chosenOnceListed(
                        ProjectEdit.run(service.workspace, document, "Name the level " + name, files -> {
                            LevelFileEdits.nameAfterFile(files, renamed, AssetFile.stem(file)::equals);
                            return new LevelKey.OfFile(renamed);
                        })));
    }

    /** Asks first if it is a file. */
    public void delete(WorldLevel level) {
        session.reportFailure(
                "Could not delete " + level.name(),
                model.showsRooms()
                        ? session.edit(
                                "Delete " + level.name(),
                                List.of(Edit.destroySubtree(HandleBits.text(entityOf(level)))))
                        : deleteFile(fileOf(level)));
    }

    private CompletableFuture<?> deleteFile(Path file) {
        Optional<Path> world = model.worldFile();
        return assetFiles.delete(
                file, files -> LevelFileEdits.changeWorld(files, required(world), before -> before.without(file)));
    }

    /** Says what to do with a move that ends in another level. */
    public Optional<Runnable> drop(ViewportFrame frame, ArrangeChange move, Point2D pointer) {
        return RoomCrossing.of(model, frame, move, pointer)
                .map(crossing -> () -> session.reportFailure(
                        "Could not move that into " + crossing.target().name(),
                        crossing.perform(service.workspace).thenCompose(done -> model.refresh())));
    }
}
