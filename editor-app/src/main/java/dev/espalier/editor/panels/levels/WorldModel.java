package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.viewport.offscreen.LevelThumbnail;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The world around one tab: the rooms of its own scene if that has several, and else the level files that a world file
 * places. It follows the scene and the disk while its tab is in front. For the UI thread.
 */
public final class WorldModel {
    /** Pictures of an edited scene wait for a pause in the edits. */
    private static final Duration EDIT_PAUSE = Duration.millis(600);

    /** The levels that the user has chosen in the World view or the browser. */
    public final ObjectProperty<Set<LevelKey>> chosen = new SimpleObjectProperty<>(Set.of());

    /** The depth whose levels are in front. */
    public final IntegerProperty depth = new SimpleIntegerProperty();

    final FileDocument document;

    private final LevelService service;
    private final List<Runnable> layoutListeners = new ArrayList<>();
    private final List<Runnable> pictureListeners = new ArrayList<>();
    private final List<Runnable> openListeners = new ArrayList<>();
    private Runnable browserRaiser = () -> {};
    private final Set<Object> views = new HashSet<>();
    private final Consumer<LevelKey> onPicture = this::pictureArrived;
    private final PauseTransition editPause = new PauseTransition(EDIT_PAUSE);
    private final RepeatingTask watching;

    /** The origins of levels whose move has not been read back yet. */
    private final Map<LevelKey, Point2D> landing = new HashMap<>();

    /** The origins that unplaced levels keep once the user has begun to arrange. */
    private final Map<LevelKey, Point2D> parked = new HashMap<>();

    private WorldListing listing = WorldListing.NONE;
    private SceneSurvey survey = SceneSurvey.NONE;
    private Map<LevelKey, WorldLevel> levels = Map.of();
    private List<WorldLevel> levelList = List.of();
    private @Nullable Path chosenWorld;
    private @Nullable Path preferredWorld;
    private @Nullable LevelKey editedRoom;
    private @Nullable Dimension2D roomGrid;
    private Object ownVersion;
    private int listings;
    private boolean surveyed;
    private boolean listed;
    private boolean wantsWorldView;

    WorldModel(LevelService service, FileDocument document) {
        this.service = service;
        this.document = document;
        ownVersion = versionOf(document);
        watching = FileWatcher.task(
                () -> Stream.concat(listing.stamps().values().stream(), service.pictures.imageStamps().stream())
                        .toList(),
                changes -> {
                    service.pictures.filesChanged(changes.values());
                    return changes.isEmpty() ? CompletableFuture.completedFuture(false) : relist();
                });
        editPause.setOnFinished(event -> {
            ownVersion = versionOf(document);
            pictureListeners.forEach(Runnable::run);
        });
        ClientSession session = document.session();
        session.history()
                .state()
                .map(state -> state.busy() ? null : versionOf(document))
                .subscribe((before, now) -> {
                    if (now != null) {
                        edited();
                    }
                });
        session.source().subscribe((before, now) -> edited());
        session.project().subscribe((before, now) -> refreshIfActive());
        document.title().subscribe((before, now) -> refreshIfActive());
    }

    /** Is equal for as long as a tab's content is. */
    private static Object versionOf(FileDocument tab) {
        UndoHistory.State state = tab.session().history().state().getValue();
        return List.of(tab, tab.session().source().getValue(), Optional.ofNullable(state.toUndo()));
    }

    void setActive(boolean active) {
        if (active != watching.isRunning()) {
            watching.setRunning(active);
            service.pictures.listen(onPicture, active);
            ownVersion = versionOf(document);
            if (!active) {
                views.forEach(view -> service.pictures.want(view, List.of()));
                editPause.stop();
            }
            refreshIfActive();
        }
    }

    private void refreshIfActive() {
        if (watching.isRunning()) {
            follow(refresh());
        }
    }

    private void follow(CompletableFuture<?> reading) {
        document.session()
                .reportFailure(
                        "Could not list the levels",
                        reading.exceptionallyCompose(failure ->
                                // A tab that closes takes its world along.
                                watching.isRunning()
                                        ? CompletableFuture.failedFuture(failure)
                                        : CompletableFuture.completedFuture(null)));
    }

    private void edited() {
        if (watching.isRunning()) {
            editPause.playFromStart();
            WorldListing known = listing;
            follow(resurvey()
                    .thenCompose(done -> UserFeedback.quietly(progress -> known.hasWorldChanged()))
                    .thenCompose(changed -> changed ? relist() : CompletableFuture.completedFuture(false)));
        }
    }

    /** Reads the scene and the disk again. */
    CompletableFuture<?> refresh() {
        return CompletableFuture.allOf(resurvey(), relist());
    }

    private CompletableFuture<?> resurvey() {
        return document.onWorld(SceneSurvey::of).thenAccept(now -> {
            boolean first = !surveyed;
            surveyed = true;
            // An LDtk project opens as a scene that has no file.
            wantsWorldView |= first && now.outlines().size() > 1 && document.path() == null;
            if (first || !now.equals(survey)) {
                survey = now;
                layOut();
            }
        });
    }

    private CompletableFuture<Boolean> relist() {
        Optional<Project> project = project();
        Path folder = document.folder();
        Path own = document.path();
        Path world = chosenWorld != null ? chosenWorld : preferredWorld;
        int number = ++listings;
        return UserFeedback.quietly(
                        progress -> folder == null ? WorldListing.NONE : WorldListing.read(project, folder, own, world))
                .thenApply(now -> {
                    if (number == listings) {
                        listing = now;
                        listed = true;
                        layOut();
                    }
                    return true;
                });
    }

    private void pictureArrived(LevelKey key) {
        WorldLevel level = levels.get(key);
        if (level != null) {
            if (key instanceof LevelKey.OfFile
                    && !areaOf(key, level.box()).through(at(level.origin())).equals(level.box())) {
                layOut();
            }
            pictureListeners.forEach(Runnable::run);
        }
    }

    private static Affine2D at(Point2D origin) {
        return Affine2D.IDENTITY.shifted(origin.getX(), origin.getY());
    }

    private void layOut() {
        if (!isReady()) {
            return;
        }
        Map<LevelKey, WorldLevel> laid = new LinkedHashMap<>();
        for (WorldLevel level : showsRooms() ? rooms() : files()) {
            Point2D move = landing.getOrDefault(level.key(), level.origin()).subtract(level.origin());
            laid.put(level.key(), level.shifted(move.getX(), move.getY()));
        }
        levels = laid;
        levelList = List.copyOf(laid.values());
        if (!laid.keySet().containsAll(chosen.get())) {
            chosen.set(chosen.get().stream().filter(laid::containsKey).collect(Collectors.toSet()));
        }
        if (!depths().contains(depth.get())) {
            depth.set(depths().stream().findFirst().orElse(0));
        }
        List.copyOf(layoutListeners).forEach(Runnable::run);
    }

    private List<WorldLevel> rooms() {
        return survey.outlines().stream()
                .map(outline -> {
                    BoundingRect box = outline.area().through(toPicture());
                    return new WorldLevel(
                            new LevelKey.OfRoom(document, outline.entity()),
                            outline.name(),
                            new Point2D(box.left(), box.top()),
                            box,
                            outline.depth(),
                            true);
                })
                .toList();
    }

    private List<WorldLevel> files() {
        Map<Path, TiledWorldFile.Entry> entries = new HashMap<>();
        world().ifPresent(world -> world.entries().forEach(entry -> entries.put(entry.level(), entry)));
        List<WorldLevel> fixed = new ArrayList<>();
        List<WorldLevel> loose = new ArrayList<>();
        for (Path file : listing.levels()) {
            LevelKey key = new LevelKey.OfFile(file);
            TiledWorldFile.Entry entry = entries.get(file);
            BoundingRect guess = entry != null && entry.width() > 0 && entry.height() > 0
                    ? BoundingRect.sized(0, 0, entry.width(), entry.height())
                    : LevelThumbnail.USUAL_AREA;
            Point2D origin = entry != null ? new Point2D(entry.x(), entry.y()) : parked.getOrDefault(key, Point2D.ZERO);
            BoundingRect area = areaOf(key, guess.through(SceneSurvey.NONE.toPicture(file, isYUp())));
            (entry != null || parked.containsKey(key) ? fixed : loose)
                    .add(new WorldLevel(key, AssetFile.stem(file), origin, area.through(at(origin)), 0, entry != null));
        }
        fixed.addAll(WorldArrangement.inRows(loose, WorldArrangement.around(fixed), grid()));
        return fixed;
    }

    /** A level file's rectangle around its origin, as far as that is known. */
    private BoundingRect areaOf(LevelKey key, BoundingRect guess) {
        if (isOwn(key) && survey.outlines().size() == 1) {
            return survey.outlines().get(0).area().through(toPicture());
        }
        LevelPicture picture = picture(key);
        return picture == null || picture.area().isEmpty() ? guess : picture.area();
    }

    private boolean isOwn(LevelKey key) {
        return key instanceof LevelKey.OfFile level && document.isAt(level.file());
    }

    /** Whether the levels have been read. */
    public boolean isReady() {
        return surveyed && listed;
    }

    /** Whether the levels are entities of this tab's scene. */
    public boolean showsRooms() {
        return survey.holdsRooms() && chosenWorld == null;
    }

    public List<WorldLevel> levels() {
        return levelList;
    }

    public Optional<WorldLevel> level(@Nullable LevelKey key) {
        return Optional.ofNullable(key == null ? null : levels.get(key));
    }

    public List<WorldLevel> chosenLevels() {
        return levelList.stream()
                .filter(level -> chosen.get().contains(level.key()))
                .toList();
    }

    /** The level that this tab edits. */
    public Optional<WorldLevel> current() {
        Path own = document.path();
        return level(showsRooms() ? editedRoom : own == null ? null : new LevelKey.OfFile(own));
    }

    /** Says which room of this tab's scene is being edited. */
    public void setEditedRoom(LevelKey room) {
        if (!room.equals(editedRoom)) {
            editedRoom = room;
            level(room).ifPresent(level -> depth.set(level.depth()));
            List.copyOf(layoutListeners).forEach(Runnable::run);
        }
    }

    public LevelKey roomKey(long entity) {
        return new LevelKey.OfRoom(document, entity);
    }

    public List<Integer> depths() {
        return levelList.stream().map(WorldLevel::depth).distinct().sorted().toList();
    }

    /** The other level files that lie around this tab's own. */
    public List<WorldLevel> neighbours() {
        WorldLevel own = current().filter(it -> it.placed() && !showsRooms()).orElse(null);
        boolean all = !world().map(TiledWorldFile::showsOnlyAdjacent).orElse(false);
        return levelList.stream()
                .filter(level -> own != null
                        && level.placed()
                        && !level.equals(own)
                        && (all || level.box().touches(own.box().grown(1))))
                .toList();
    }

    /** The transform from this tab's scene to the world of levels. */
    public Affine2D toWorld() {
        Point2D origin =
                showsRooms() ? Point2D.ZERO : current().map(WorldLevel::origin).orElse(Point2D.ZERO);
        return at(origin).times(toPicture());
    }

    private Affine2D toPicture() {
        return survey.toPicture(document.path(), isYUp());
    }

    boolean isYUp() {
        return project().map(it -> it.settings().yUp()).orElse(false);
    }

    Optional<Project> project() {
        return document.session().project().getValue();
    }

    SceneSurvey survey() {
        return survey;
    }

    Optional<TiledWorldFile> world() {
        return Optional.ofNullable(listing.world());
    }

    /** A cell of the world's grid, which has no width while levels lie freely. */
    public Dimension2D grid() {
        if (showsRooms()) {
            return Objects.requireNonNullElse(roomGrid, survey.grid());
        }
        return world().filter(world -> world.gridWidth() > 0 && world.gridHeight() > 0)
                .map(world -> new Dimension2D(world.gridWidth(), world.gridHeight()))
                .orElse(SceneSurvey.NO_GRID);
    }

    /** For a scene of rooms that has no place to store a grid. */
    void setRoomGrid(Dimension2D cell) {
        roomGrid = cell;
        layOut();
    }

    /** The world files that can be shown. */
    public List<Path> worlds() {
        return listing.worlds();
    }

    /** The world file that is shown, or would be written. */
    public Optional<Path> worldFile() {
        return showsRooms() ? Optional.empty() : world().map(TiledWorldFile::file);
    }

    /** Whether this tab's scene gives its own rectangle. If not, that is what its picture shows. */
    public boolean hasBounds() {
        return !survey.outlines().isEmpty();
    }

    /** Whether this tab's scene has rooms that can be shown in place of a world file. */
    public boolean hasRooms() {
        return survey.holdsRooms();
    }

    /** Shows a world file, or for null the usual world. */
    public void chooseWorld(@Nullable Path file) {
        chosenWorld = file;
        parked.clear();
        follow(relist());
    }

    /** Keeps to the world that this tab's level was opened from, unless the scene has rooms of its own. */
    void preferWorld(Path file) {
        preferredWorld = file;
        follow(relist());
    }

    public List<Path> templates() {
        return showsRooms() ? List.of() : listing.templates();
    }

    /** Why the world file cannot be read, or the empty text. */
    public String problem() {
        return showsRooms() ? "" : listing.problem();
    }

    /** Shows levels in their new places until the edit that puts them there has ended and has been read back. */
    CompletableFuture<?> showUntil(List<WorldLevel> moved, CompletableFuture<?> edit) {
        levelList.stream().filter(level -> !level.placed()).forEach(level -> parked.put(level.key(), level.origin()));
        moved.forEach(level -> landing.put(level.key(), level.origin()));
        layOut();
        return edit.handle((done, failure) -> true)
                .thenCompose(ended -> refresh())
                .whenComplete((done, failure) -> {
                    moved.forEach(level -> landing.remove(level.key(), level.origin()));
                    layOut();
                })
                .thenCompose(read -> edit);
    }

    public @Nullable LevelPicture picture(LevelKey key) {
        return service.pictures.of(key);
    }

    /** Whether pictures that were asked for are still being drawn. */
    public boolean isDrawing() {
        return service.pictures.isBusy();
    }

    /**
     * Replaces the pictures that one view wants.
     *
     * @param sides the pixels that the longer side of each level takes up, most urgent first
     */
    public void wantPictures(Object view, Map<LevelKey, Double> sides) {
        views.add(view);
        Map<Path, FileDocument> unsaved = new HashMap<>();
        service.workspace
                .documents(FileDocument.class)
                .filter(tab -> tab.session().history().state().getValue().dirty())
                .forEach(tab -> Optional.ofNullable(tab.path()).ifPresent(file -> unsaved.put(file, tab)));
        List<LevelPictureCache.Request> requests = new ArrayList<>();
        sides.forEach((key, side) -> {
            Path file = key instanceof LevelKey.OfFile level ? level.file() : null;
            FileDocument tab = file == null ? document : unsaved.get(file);
            requests.add(new LevelPictureCache.Request(
                    key,
                    tab != null ? sourceOf(tab) : sourceOf(Objects.requireNonNull(file)),
                    LevelPictureCache.sideFor(side)));
        });
        service.pictures.want(view, watching.isRunning() ? requests : List.of());
    }

    private LevelPictureCache.Source sourceOf(Path file) {
        return new LevelPictureCache.Source(
                listing.stamps().containsKey(file) ? listing.stamps().get(file) : file,
                () -> CompletableFuture.completedFuture(() -> LevelImporter.read(file)));
    }

    /** A pack keeps the handles, by which rooms are known. */
    private LevelPictureCache.Source sourceOf(FileDocument tab) {
        return new LevelPictureCache.Source(tab.equals(document) ? ownVersion : versionOf(tab), () -> {
            Path file = Objects.requireNonNullElseGet(
                    tab.path(),
                    () -> Objects.requireNonNullElse(tab.folder(), Path.of("").toAbsolutePath())
                            .resolve("untitled" + AssetFile.SCENE_ENDING));
            String importedFrom = WorldListing.isMap(file) ? "tiled" : "";
            return tab.session()
                    .call(new WorldPack("pack", null, false, file.toUri().toString()))
                    .thenApply(packed ->
                            () -> new LevelImporter.Read(file, packed.bytes(), importedFrom, List.of(), null));
        });
    }

    /** Listens for a change of the levels, their places or the edited one. */
    public void onLayout(Runnable listener) {
        layoutListeners.add(listener);
    }

    /** Listens for a new picture, and for pictures that must be asked for again. */
    public void onPicture(Runnable listener) {
        pictureListeners.add(listener);
    }

    /** Listens for the user's wish to edit the {@link #current} level. */
    public void onOpen(Runnable listener) {
        openListeners.add(listener);
    }

    void opened() {
        openListeners.forEach(Runnable::run);
    }

    /** Sets what brings this tab's Levels browser to the front. */
    public void onRaiseBrowser(Runnable action) {
        browserRaiser = action;
    }

    void raiseBrowser() {
        browserRaiser.run();
    }

    void showInWorldView(Path world) {
        wantsWorldView = true;
        chooseWorld(world);
    }

    /** Whether a world was opened, so that the World view is to come to the front. It says so once. */
    public boolean takeWishForWorldView() {
        boolean wished = wantsWorldView;
        wantsWorldView = false;
        return wished;
    }
}
