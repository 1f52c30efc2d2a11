package dev.espalier.editor.panels.viewport.model;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.mapping.GdxMappings;
import dev.espalier.editor.panels.viewport.mapping.PositionFieldGuesser;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.panels.viewport.picture.DrawnNodes;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.picture.GamePictureModel;
import dev.espalier.editor.panels.viewport.placement.PositionLearner;
import dev.espalier.editor.panels.viewport.render.BodyFigures;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportLayer;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Dimension2D;
import org.jspecify.annotations.Nullable;

/** The viewport's view-model. It follows the world and the selection, and holds the camera. */
public final class ViewportModel {
    private static final double SLACK_PIXELS = 6;
    private static final double JUMP_PIXELS = 120;

    /** Which of the game's own positions to plot: the likeliest, these, or none. */
    public record Plot(boolean automatic, @Nullable PositionFields fields) {
        public static final Plot AUTOMATIC = new Plot(true, null);
        public static final Plot NONE = new Plot(false, null);
    }

    public final ObjectProperty<ViewportCamera> camera = new SimpleObjectProperty<>(ViewportCamera.START);
    public final ViewportFraming framing = new ViewportFraming(this);
    public final ObjectProperty<Plot> plot = new SimpleObjectProperty<>(Plot.AUTOMATIC);
    public final BooleanProperty grid = new SimpleBooleanProperty(true);
    public final BooleanProperty labels = new SimpleBooleanProperty(true);

    /** Whether things that have a picture are named too. */
    public final BooleanProperty allLabels = new SimpleBooleanProperty();

    public final BooleanProperty arrows = new SimpleBooleanProperty(true);

    /** Whether the fixtures and joints of Box2D bodies are drawn. */
    public final BooleanProperty bodies = new SimpleBooleanProperty(true);

    public final BooleanProperty snapping = new SimpleBooleanProperty();
    public final ObjectProperty<SnapSettings> snap = new SimpleObjectProperty<>(SnapSettings.USUAL);
    public final ObjectProperty<ViewportToolKind> tool = new SimpleObjectProperty<>(ViewportToolKind.SELECT);
    public final BooleanProperty yUp = new SimpleBooleanProperty();
    public final BooleanProperty shown = new SimpleBooleanProperty();
    /** Whether a frame has arrived with nothing in it to draw. */
    public final BooleanProperty empty = new SimpleBooleanProperty();
    /** Whether any component has two numbers. */
    public final BooleanProperty canPlot = new SimpleBooleanProperty();
    /** Whether any of the selection has a position. */
    public final BooleanProperty canFrameSelection = new SimpleBooleanProperty();
    /** Why the picture is out of date, or the empty text. */
    public final StringProperty problem = new SimpleStringProperty("");

    /** What a running game draws. */
    public final GamePictureModel picture;

    /** Which fields move what it draws. */
    public final PositionLearner positions;

    /** Animation, parallax and dimming. */
    public final FramePresenter presenter;

    private final WorldSession session;
    private final Function<String, @Nullable Dimension2D> imageSizes;
    private final ChangeListener<List<String>> onSelection = (property, before, now) -> readSelection();
    private final List<Runnable> frameListeners = new ArrayList<>();
    private final List<Runnable> drawingListeners = new ArrayList<>();
    private final List<Runnable> earlyListeners = new ArrayList<>();
    private final ChangeListener<Object> onProject = (property, before, now) -> followProject();
    private final ObservableValue<String> engine;
    private ViewportMapping mapping = ViewportMapping.NONE;
    private String mappingProblem = "";
    private boolean projectYUp;
    private List<ViewportLayer> layers = List.of();
    private boolean arriving;
    private final LatestSubscription subscription = new LatestSubscription();
    private @Nullable PositionFields asked;
    private @Nullable ArrangeChange preview;
    private @Nullable DotInterpolator glide;
    private long arrivedAt;
    private FrameLayout drawing = FrameLayout.EMPTY;
    private ViewportFrame frame = ViewportFrame.EMPTY;

    /** The frame as it was read, without what the picture adds. */
    private ViewportFrame read = ViewportFrame.EMPTY;

    private final List<Runnable> staleListeners = new ArrayList<>();
    private boolean pictured;

    private long[] selectedHandles = {};
    private FrameSelection selected = FrameSelection.in(ViewportFrame.EMPTY);
    private FrameSelection matches = FrameSelection.in(ViewportFrame.EMPTY);

    public ViewportModel(WorldSession session, Function<String, @Nullable Dimension2D> imageSizes) {
        this.session = session;
        this.imageSizes = imageSizes;
        presenter = new FramePresenter(this::layOut, () -> drawingListeners.forEach(Runnable::run));
        picture = new GamePictureModel(session, shown, () -> staleListeners.forEach(Runnable::run));
        positions = new PositionLearner(session, picture, this::frame, this::followProject);
        yUp.addListener((property, before, up) -> camera.set(camera.get().withYUp(up)));
        plot.addListener((property, before, now) -> {
            framing.setSteered(false);
            follow(wanted(frame));
        });
        shown.addListener((property, before, now) -> {
            session.selection().entities().removeListener(onSelection);
            if (now) {
                session.selection().entities().addListener(onSelection);
                readSelection();
            }
            follow(asked);
            followPositions();
        });
        arrows.addListener((property, before, now) -> follow(asked));
        session.hiddenAndLocked().onChange(this::layOut);
        session.selection().highlight().addListener((property, before, now) -> readSelection());
        session.project().addListener(onProject);
        session.schema().addListener(onProject);
        engine = session.info().map(WorldStatus::engine);
        engine.addListener(onProject);
        followProject();
    }

    private void followProject() {
        Optional<Project> project = session.project().getValue();
        followAxis();
        ResolvedMappings resolved = ResolvedMappings.of(
                project, session.schema().getValue(), positions.bindings(), positions.unitsPerMetre());
        mappingProblem =
                resolved.problems().isEmpty() ? "" : resolved.problems().get(0);
        problem.set(mappingProblem);
        if (!resolved.mapping().equals(mapping)) {
            mapping = resolved.mapping();
            follow(asked);
        }
    }

    /** An imported map at the root was laid out for one direction, and looks as in its own editor only that way. */
    private void followAxis() {
        boolean up = session.project().getValue().map(it -> it.settings().yUp()).orElseGet(this::isLibGdxGame);
        Set<Long> maps = frame.tiling().marks().maps();
        GamePicture drawn = picture.drawn();
        if (drawn != null) {
            up = drawn.frame().camera().isYUp();
        } else if (!maps.isEmpty() && !isLibGdxGame()) {
            up = frame.nodes().stream()
                    .filter(node -> node.parent() < 0 && maps.contains(node.entity()))
                    .map(node -> node.world().determinant() < 0 && node.world().yy() < 0)
                    .findFirst()
                    .orElse(up);
        }
        if (up != projectYUp) {
            projectYUp = up;
            yUp.set(up);
        }
    }

    /** In a libGDX game with no picture y points up. An Espalier world does not count, since y points down in its level components. */
    private boolean isLibGdxGame() {
        return GdxMappings.describes(session.schema().getValue())
                || engine.getValue().equals("ashley")
                || engine.getValue().equals("fleks")
                || (engine.getValue().equals("artemis")
                        && session.schema().getValue().types().stream()
                                .anyMatch(type -> type.name().startsWith("com.badlogic.gdx.")));
    }

    /** How many pixels of the game's window, or else of an image, make one unit of the world. */
    public double pixelsPerUnit() {
        GamePicture drawn = picture.drawn();
        return drawn == null ? mapping.pixelsPerUnit() : drawn.pixelsPerUnit();
    }

    /** The grid to snap to, with its size. */
    public SnapSettings snap() {
        return snap.get().over(drawing());
    }

    public void close() {
        session.project().removeListener(onProject);
        session.schema().removeListener(onProject);
        engine.removeListener(onProject);
        picture.close();
        positions.setRunning(false);
    }

    private void follow(@Nullable PositionFields position) {
        asked = position;
        subscription.restart(
                shown.get(),
                () -> session.watch(
                        new ViewportRequest(position, mapping, arrows.get(), List.of(), List.of()).call(),
                        this::arrived,
                        failure -> problem.set(failure.getMessage())));
    }

    private @Nullable PositionFields wanted(ViewportFrame latest) {
        return plot.get().automatic() ? automaticPlot(latest) : plot.get().fields();
    }

    /** What to plot unless the user chooses: nothing once a game's picture has shown its entities. */
    public @Nullable PositionFields automaticPlot(ViewportFrame latest) {
        return pictured ? null : PositionFieldGuesser.best(latest);
    }

    private void arrived(ViewportFrame latest) {
        PositionFields wanted = wanted(latest);
        if (!Objects.equals(wanted, asked)) {
            follow(wanted);
            return;
        }
        boolean remapped =
                !latest.mapping().equals(frame.mapping()) || !Objects.equals(latest.position(), frame.position());
        boolean first = drawing.isEmpty() || remapped;
        long now = System.nanoTime();
        WorldStatus info = session.info().getValue();
        boolean running = info.tickRate() > 0 && !info.paused();
        glide = !first && running && DotInterpolator.suits(latest.dots(), now - arrivedAt)
                ? new DotInterpolator(
                        drawing.frame().dots(),
                        latest.dots(),
                        JUMP_PIXELS / camera.get().zoom(),
                        now,
                        now - arrivedAt)
                : null;
        arrivedAt = now;
        boolean otherMaps =
                !latest.tiling().marks().maps().equals(frame.tiling().marks().maps());
        read = latest;
        frame = withPicture();
        picture.worldChanged();
        if (otherMaps) {
            followAxis();
        }
        boolean unplaced = latest.dots().size() > 0
                && !mapping.types().isEmpty()
                && latest.nodes().stream().noneMatch(node -> node.pose() != null);
        problem.set(
                mappingProblem.isEmpty() && unplaced
                        ? "Map a type's x and y to see the other mapped types in their places"
                        : mappingProblem);
        followPositions();
        findSelection();
        arriving = true;
        earlyListeners.forEach(Runnable::run);
        arriving = false;
        layOut();
        // What appears in an empty file was put there by the user, in view.
        if (!remapped && SessionCapabilities.mayBeFile(info) && empty.get() && !drawing.isEmpty()) {
            framing.setSteered(true);
        }
        empty.set(drawing.isEmpty());
        canPlot.set(!latest.types().isEmpty());
        if (first) {
            framing.keepFramed();
        }
        frameListeners.forEach(Runnable::run);
    }

    private ViewportFrame withPicture() {
        GamePicture drawn = picture.drawn();
        return drawn == null ? read : DrawnNodes.added(read, drawn.things());
    }

    private void followPositions() {
        positions.setRunning(shown.get() && arrivedAt != 0 && picture.drawn() != null);
    }

    private void pictureArrived(double unitsBefore) {
        GamePicture drawn = picture.drawn();
        frame = withPicture();
        findSelection();
        followAxis();
        layOut();
        empty.set(drawing.isEmpty());
        pictured = drawn != null && (pictured || !drawn.things().isEmpty());
        if (!Objects.equals(wanted(read), asked)) {
            follow(wanted(read));
        }
        framing.pictureArrived(unitsBefore);
        followPositions();
    }

    private void layOut() {
        ViewportFrame moving = glide == null ? frame : frame.with(frame.nodes(), glide.dots());
        ViewportFrame arranged = preview == null ? moving : preview.preview(moving);
        picture.arrange(arranged, preview != null);
        GamePicture art = picture.shown();
        ViewportFrame presented = presenter.present(arranged, camera.get());
        drawing = FrameLayout.of(
                presented,
                imageSizes,
                layers,
                session.hiddenAndLocked(),
                presenter.effects(),
                art == null ? null : art.things());
        drawingListeners.forEach(Runnable::run);
    }

    /** Listens for the need to call {@link #advance} and paint. */
    public void onStale(Runnable listener) {
        staleListeners.add(listener);
    }

    /** Takes up a picture that has arrived, and advances the dots that are being interpolated between two frames. */
    public void advance() {
        double units = pixelsPerUnit();
        if (picture.advance()) {
            pictureArrived(units);
        }
        if (glide != null) {
            glide = glide.advance(System.nanoTime()) ? glide : null;
            layOut();
        }
        presenter.advance(drawing, camera.get());
    }

    /** Whether dots are between two frames, so that each pulse moves them. */
    public boolean isGliding() {
        return glide != null;
    }

    private void readSelection() {
        selectedHandles = session.selection().get().stream()
                .mapToLong(HandleBits::parse)
                .sorted()
                .toArray();
        findSelection();
        drawingListeners.forEach(Runnable::run);
    }

    private void findSelection() {
        selected = FrameSelection.in(frame, selectedHandles);
        matches = FrameSelection.in(frame, session.selection().highlight().get().entities());
        canFrameSelection.set(!selected.isEmpty());
    }

    /** The newest frame, without any drag that is shown over it. */
    public ViewportFrame frame() {
        return frame;
    }

    /** Starts a change of the unlocked part of the selection, from where it will be once the last change is applied. */
    public ArrangeChange grab() {
        FrameSelection locked = drawing.locked();
        return ArrangeChange.of(
                preview == null ? frame : preview.preview(frame),
                selected.nodes(),
                selected.without(locked).dots(),
                locked.nodes());
    }

    /** Such as "Hero" or "3 entities". */
    public String selectionName() {
        List<String> all = session.selection().get();
        return all.size() == 1
                ? Objects.requireNonNullElse(selected.firstName(frame), all.get(0))
                : DisplayText.entities(all.size());
    }

    /** The entity that a click at a point of the world picks, or 0. */
    public long pick(double x, double y) {
        double slack = SLACK_PIXELS / camera.get().zoom();
        long picked = drawing.pick(x, y, slack, selected.nodes());
        GamePicture art = picture.shown();
        long drawn = art == null ? HandleBits.NONE : art.pick(x, y, slack, this::isUnlocked);
        if (art != null && drawn != HandleBits.NONE && !art.isBackdrop(drawn)) {
            return isSelected(picked) ? picked : drawn;
        }
        if (picked == HandleBits.NONE && bodies.get()) {
            picked = BodyFigures.pick(drawing, x, y, slack / 2, this::isSelected);
        }
        return picked == HandleBits.NONE ? drawn : picked;
    }

    private boolean isUnlocked(long entity) {
        FrameSelection locked = drawing.locked();
        return locked.isEmpty()
                || !FrameSelection.in(drawing.frame(), entity).without(locked).isEmpty();
    }

    /** Every entity at a point of the world that is not hidden, covered ones too. The one that a click picks is first. */
    public long[] allAt(double x, double y) {
        double slack = SLACK_PIXELS / camera.get().zoom();
        GamePicture art = picture.shown();
        return Stream.of(
                        LongStream.of(pick(x, y)),
                        art == null ? LongStream.empty() : art.entitiesAt(x, y, slack / 2),
                        drawing.allAt(x, y, slack),
                        bodies.get()
                                ? BodyFigures.allAt(drawing, x, y, slack / 2, this::isSelected)
                                : LongStream.empty())
                .flatMapToLong(each -> each)
                .filter(entity -> entity != HandleBits.NONE)
                .distinct()
                .toArray();
    }

    /** Asks which fields move the selected entity, if the game draws it and that is not known. Returns whether it asks. */
    public boolean asksWhatMovesSelection(boolean turning) {
        return selectedHandles.length == 1
                && session.editable().get()
                && isUnlocked(selectedHandles[0])
                && positions.asksAbout(selectedHandles[0], selectionName(), turning);
    }

    public FrameLayout drawing() {
        return drawing;
    }

    /** What a query highlights, and is in sight. */
    public FrameSelection matches() {
        return matches.without(drawing.hidden());
    }

    public FrameSelection selected() {
        return selected;
    }

    public boolean isSelected(long entity) {
        return Arrays.binarySearch(selectedHandles, entity) >= 0;
    }

    public void onFrame(Runnable listener) {
        frameListeners.add(listener);
    }

    public void beforeFrame(Runnable listener) {
        earlyListeners.add(listener);
    }

    boolean hasLayers() {
        return !layers.isEmpty();
    }

    public void setLayers(List<? extends ViewportLayer> next) {
        layers = List.copyOf(next);
        if (!arriving) {
            layOut();
        }
    }

    /** Listens for a new drawing or a new selection. */
    public void onDrawing(Runnable listener) {
        drawingListeners.add(listener);
    }

    /** Shows a drag over every frame until it is called with null. */
    public void preview(@Nullable ArrangeChange change) {
        if (change != null && !change.equals(preview)) {
            Set<Long> dragged =
                    change.held().stream().map(DraggedEntity::entity).collect(Collectors.toSet());
            picture.hold(frame, dragged::contains);
        }
        preview = change;
        layOut();
    }

    public void imagesChanged() {
        layOut();
        framing.keepFramed();
    }
}
