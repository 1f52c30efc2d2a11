package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.document.session.TextureImageCache;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Follows what a running game draws while the viewport shows it. For the UI thread. */
public final class GamePictureModel {

    public final BooleanProperty world = new SimpleBooleanProperty(true);
    public final BooleanProperty userInterface = new SimpleBooleanProperty(true);

    /** Whether there is a picture. */
    public final BooleanProperty present = new SimpleBooleanProperty();

    /** What the picture lacks, as lines of text; or the empty text. */
    public final StringProperty omissions = new SimpleStringProperty("");

    private final WorldSession session;
    private final ObservableBooleanValue shown;
    private final Runnable onStale;
    private final PictureFeed feed;
    private final PictureTextures textures;
    private final TileLayerFetcher tiles;
    private final PictureShifts shifts = new PictureShifts();
    private final List<Runnable> listeners = new ArrayList<>();
    private final ChangeListener<Object> onSession = (property, before, now) -> follow();
    private final ChangeListener<Object> onLook = (property, before, now) -> markStale();
    private final ChangeListener<Object> onSource = (property, before, now) -> forget();
    private @Nullable DrawnFrame frame;
    private @Nullable GamePicture drawn;
    private @Nullable GamePicture edited;
    private String problem = "";
    private boolean stale;

    /** {@code onStale} asks for a call of {@link #advance} before the next painting. */
    public GamePictureModel(WorldSession session, ObservableBooleanValue shown, Runnable onStale) {
        this.session = session;
        this.shown = shown;
        this.onStale = onStale;
        feed = new PictureFeed(session, onStale, this::showProblem);
        tiles = new TileLayerFetcher(session, this::markStale);
        textures = new PictureTextures(texture -> {
            TextureImageCache.Loaded loaded = session.textures().get(texture.id(), texture.revision());
            return loaded == null ? null : loaded.argb();
        });
        List.of(world, userInterface, session.textures().arrivals()).forEach(each -> each.addListener(onLook));
        List.of(shown, session.info(), session.past()).forEach(each -> each.addListener(onSession));
        session.source().addListener(onSource);
        follow();
    }

    private void follow() {
        boolean offered = session.info().getValue().capabilities().contains(GameMessages.PICTURE)
                && session.past().getValue().isEmpty();
        feed.setRunning(shown.get() && offered);
        tiles.follow(shown.get() && offered ? frame : null);
        if (!offered) {
            forget();
        }
    }

    private void forget() {
        if (frame != null) {
            feed.reset();
            tiles.forget();
            frame = null;
            markStale();
            feed.hurry();
        }
    }

    private void markStale() {
        stale = true;
        onStale.run();
    }

    private void showProblem(String now) {
        problem = now;
        DrawnFrame whole = drawn == null ? frame : drawn.frame();
        List<String> lines = whole == null ? List.of() : whole.unreplayed();
        omissions.set(String.join("\n", problem.isEmpty() ? lines : List.of(problem)));
    }

    /** Says that the world has changed, so that a picture that had stood still is soon asked for again. */
    public void worldChanged() {
        feed.hurry();
    }

    /** Takes up a frame or a texture that has arrived, and returns whether the picture has changed. */
    public boolean advance() {
        DrawnFrame next = feed.take();
        if (next != null) {
            frame = next;
        } else if (!stale) {
            return false;
        }
        stale = false;
        tiles.follow(shown.get() ? frame : null);
        Set<DrawBatch.Layer> layers = EnumSet.noneOf(DrawBatch.Layer.class);
        if (world.get()) {
            layers.add(DrawBatch.Layer.WORLD);
        }
        if (userInterface.get()) {
            layers.add(DrawBatch.Layer.INTERFACE);
        }
        drawn = frame == null || !isReplayable(frame)
                ? null
                : new GamePicture(frame, tiles::complete, layers, textures, drawn);
        edited = drawn;
        present.set(drawn != null);
        showProblem(frame == null ? "" : problem);
        listeners.forEach(Runnable::run);
        return true;
    }

    /** A game that draws nothing with libGDX's 2D renderers is better shown by its positions. */
    private boolean isReplayable(DrawnFrame it) {
        return it.camera().toWindow().inverse().isFinite()
                && (drawn != null || it.batches().stream().anyMatch(batch -> batch.layer() != DrawBatch.Layer.NONE));
    }

    /** What the game draws for each entity in a frame that it has yet to begin. */
    public CompletableFuture<Map<Long, DrawnThing>> nextThings() {
        return feed.fresh().thenApply(done -> {
            DrawnFrame newest = feed.newest();
            GamePicture now = drawn;
            return newest == null || now == null ? Map.of() : DrawnThingFinder.in(newest, now::shows, textures);
        });
    }

    /** Listens for each new picture. */
    public void onPicture(Runnable listener) {
        listeners.add(listener);
    }

    /** The picture as the game drew it; null if there is none. */
    public @Nullable GamePicture drawn() {
        return drawn;
    }

    /** The picture to show, which lacks hidden entities and follows a drag; null if there is none. */
    public @Nullable GamePicture shown() {
        return edited;
    }

    /** Notes where the entities of a drag are, before it is shown. */
    public void hold(ViewportFrame positions, LongPredicate dragged) {
        if (drawn != null) {
            shifts.hold(positions, dragged, drawn.things());
        }
    }

    /** Makes the picture to show agree with the positions that are shown, and with what the user has hidden. */
    public void arrange(ViewportFrame positions, boolean dragging) {
        if (drawn == null) {
            return;
        }
        if (!dragging) {
            shifts.release(drawn.things(), session.info().getValue().paused());
        }
        Map<Long, Point2D> moves = shifts.in(positions, drawn.things());
        Set<Long> hidden =
                FrameSelection.in(positions, session.hiddenAndLocked().hidden())
                        .withDescendants(positions)
                        .nodes()
                        .stream()
                        .mapToObj(i -> positions.nodes().get(i).entity())
                        .collect(Collectors.toSet());
        edited = moves.isEmpty() && hidden.isEmpty() ? drawn : drawn.edited(hidden::contains, moves);
    }

    public void close() {
        feed.setRunning(false);
        tiles.follow(null);
        session.textures().arrivals().removeListener(onLook);
        List.of(session.info(), session.past()).forEach(each -> each.removeListener(onSession));
        session.source().removeListener(onSource);
    }
}
