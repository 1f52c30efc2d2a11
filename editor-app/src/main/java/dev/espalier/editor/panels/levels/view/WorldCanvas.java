package dev.espalier.editor.panels.levels.view;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.levels.LevelKey;
import dev.espalier.editor.panels.levels.WorldArrangement;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.viewport.grid.GridPainter;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.animation.AnimationTimer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;

/** Draws a world's levels under a camera, at the pulse after a change. */
final class WorldCanvas extends Region {
    private static final double FRAMED_SHARE = 0.9;
    private static final double TOOLBAR_PIXELS = 40;
    private static final double MIN_CELL_PIXELS = 6;
    private static final double MIN_NAMED_HEIGHT = 36;
    private static final double OTHER_DEPTH_OPACITY = 0.3;
    private static final double TAG_MARGIN = 3;

    final ObjectProperty<ViewportCamera> camera = new SimpleObjectProperty<>(ViewportCamera.START);
    final ObjectProperty<Optional<LevelKey>> hovered = new SimpleObjectProperty<>(Optional.empty());

    /** How far the chosen levels are being dragged. */
    final ObjectProperty<Point2D> dragged = new SimpleObjectProperty<>(Point2D.ZERO);

    /** The box that is being dragged out to choose levels, in the world. */
    final ObjectProperty<BoundingRect> lasso = new SimpleObjectProperty<>(BoundingRect.EMPTY);

    private final WorldModel model;
    private final Canvas canvas = new Canvas();
    private final ViewportThemeColors palette = new ViewportThemeColors(this::redraw);
    private final LevelPainter painter;
    private boolean shown;
    private boolean steered;
    private final AnimationTimer nextPulse = new AnimationTimer() {
        @Override
        public void handle(long now) {
            stop();
            paint();
        }
    };

    WorldCanvas(WorldModel model) {
        this.model = model;
        painter = new LevelPainter(model, palette);
        getStyleClass().add("viewport-surface");
        setAccessibleText("World");
        setAccessibleHelp("Arrow keys move the chosen levels or pan, Page Up and Page Down choose another level,"
                + " Enter opens it, and F frames it");
        setFocusTraversable(true);
        canvas.setManaged(false);
        canvas.setMouseTransparent(true);
        getChildren().addAll(palette.node(), canvas);
        List.of(camera, hovered, dragged, lasso, model.chosen, model.depth)
                .forEach(state -> state.addListener((property, before, now) -> redraw()));
        model.onPicture(this::redraw);
        model.onLayout(() -> {
            keepFramed();
            redraw();
        });
    }

    void setShown(boolean now) {
        shown = now;
        model.wantPictures(this, Map.of());
        redraw();
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        camera.set(camera.get().resized(getWidth(), getHeight()));
        keepFramed();
    }

    /** Sets the camera, which then stays where it is when levels arrive. */
    void steer(ViewportCamera next) {
        steered = !model.levels().isEmpty();
        camera.set(next);
    }

    private void keepFramed() {
        if (!steered) {
            camera.set(framing(model.levels(), FRAMED_SHARE));
        }
    }

    void frameAll() {
        steered = false;
        keepFramed();
    }

    void frameChosen() {
        steer(framing(model.chosenLevels().isEmpty() ? model.levels() : model.chosenLevels(), 0.75));
    }

    private ViewportCamera framing(List<WorldLevel> levels, double share) {
        return camera.get()
                .resized(getWidth(), Math.max(0, getHeight() - TOOLBAR_PIXELS))
                .framing(WorldArrangement.around(levels), share)
                .resized(getWidth(), getHeight())
                .panned(0, TOOLBAR_PIXELS / 2);
    }

    /** Pans just far enough to bring a level into view. */
    void reveal(WorldLevel level) {
        ViewportCamera now = camera.get();
        BoundingRect room = now.screen().grown(-TOOLBAR_PIXELS);
        BoundingRect box = level.box().through(now.toScreen());
        if (!now.screen().contains(box)) {
            steer(now.panned(
                    Math.max(room.left() - box.left(), Math.min(0, room.right() - box.right())),
                    Math.max(room.top() - box.top(), Math.min(0, room.bottom() - box.bottom()))));
        }
    }

    /** The topmost level of the depth in front at a point of the view. */
    Optional<WorldLevel> levelAt(double x, double y) {
        ViewportCamera now = camera.get();
        return inDrawOrder().stream()
                .filter(level -> isInFront(level) && level.box().contains(now.worldX(x), now.worldY(y)))
                .reduce((lower, upper) -> upper);
    }

    boolean isInFront(WorldLevel level) {
        return level.depth() == model.depth.get();
    }

    private boolean isChosen(WorldLevel level) {
        return model.chosen.get().contains(level.key());
    }

    private List<WorldLevel> inDrawOrder() {
        Point2D move = dragged.get();
        return model.levels().stream()
                .map(level -> isChosen(level) ? level.shifted(move.getX(), move.getY()) : level)
                .sorted(Comparator.comparing(this::isInFront).thenComparing(this::isChosen))
                .toList();
    }

    private void redraw() {
        if (shown) {
            nextPulse.start();
        }
    }

    private void paint() {
        if (!shown) {
            return;
        }
        GraphicsContext g = canvas.getGraphicsContext2D();
        ViewportCamera now = camera.get();
        g.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        paintGrid(g, now);
        Map<WorldLevel, BoundingRect> inView = new LinkedHashMap<>();
        Map<LevelKey, Double> wanted = new LinkedHashMap<>();
        Affine2D toScreen = now.toScreen();
        for (WorldLevel level : inDrawOrder()) {
            BoundingRect box = LevelPainter.onScreen(level, toScreen);
            if (box.touches(now.screen())) {
                inView.put(level, box);
                wanted.put(level.key(), LevelPainter.sideOf(box, g));
                painter.paint(g, level, box, isInFront(level) ? 1 : OTHER_DEPTH_OPACITY);
            }
        }
        // The others follow, since the rows of unplaced levels depend on their sizes.
        model.levels().forEach(level -> wanted.putIfAbsent(level.key(), 0.0));
        model.wantPictures(this, wanted);
        inView.keySet().removeIf(level -> !isInFront(level));
        inView.forEach((level, box) -> {
            LevelPainter.outline(g, box, palette.get(ColorRole.PAPER), 1);
            LevelPainter.outline(g, box.grown(-1), palette.get(ColorRole.TEXT, 0.25), 1);
        });
        inView.forEach((level, box) -> paintMarks(g, level, box));
        paintUnplaced(g, now);
        if (!lasso.get().isEmpty()) {
            LevelPainter.outline(g, lasso.get().through(toScreen), palette.get(ColorRole.SELECTED), 1);
        }
    }

    private void paintGrid(GraphicsContext g, ViewportCamera now) {
        Dimension2D cell = model.grid();
        if (Math.min(cell.getWidth(), cell.getHeight()) * now.zoom() >= MIN_CELL_PIXELS) {
            g.setFill(palette.get(ColorRole.GRID, 0.2));
            GridPainter.lines(g, now, cell.getWidth(), cell.getHeight());
        }
    }

    private void paintMarks(GraphicsContext g, WorldLevel level, BoundingRect box) {
        boolean edited =
                model.current().filter(it -> it.key().equals(level.key())).isPresent();
        boolean pointedAt = hovered.get().equals(Optional.of(level.key()));
        ColorRole role = isChosen(level) ? ColorRole.SELECTED : edited ? ColorRole.DOT : null;
        if (isChosen(level) && model.levels().stream().anyMatch(other -> !isChosen(other) && other.overlaps(level))) {
            role = ColorRole.MISSING;
        }
        if (role != null || pointedAt) {
            LevelPainter.outline(g, box, palette.get(role == null ? ColorRole.TEXT : role), 2);
        }
        BoundingRect area = box.intersection(camera.get().screen()).grown(-TAG_MARGIN);
        String name = box.height() < MIN_NAMED_HEIGHT ? "" : painter.shortened(level.name(), area.width());
        if (!name.isEmpty() && !area.isEmpty()) {
            painter.tag(g, name, painter.tagIn(name, area, area.left(), area.bottom()), role);
        }
    }

    private void paintUnplaced(GraphicsContext g, ViewportCamera now) {
        List<WorldLevel> loose =
                model.levels().stream().filter(level -> !level.placed()).toList();
        if (!loose.isEmpty() && loose.size() < model.levels().size()) {
            BoundingRect box = WorldArrangement.around(loose).through(now.toScreen());
            String caption = "Not placed yet";
            BoundingRect above = new BoundingRect(box.left(), box.top() - 26, box.right(), box.top());
            painter.tag(g, caption, painter.tagIn(caption, above, above.left(), above.top()), null);
        }
    }
}
