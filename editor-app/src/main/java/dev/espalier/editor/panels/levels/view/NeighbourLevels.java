package dev.espalier.editor.panels.levels.view;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.levels.LevelActions;
import dev.espalier.editor.panels.levels.LevelKey;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.panels.viewport.tools.ViewportSurroundings;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/**
 * Shows the levels around the edited one, dimmed, in the viewport. A click on one's arrow opens it, and what is dragged
 * into one joins it.
 */
public final class NeighbourLevels implements ViewportSurroundings, ViewportTool {
    private static final double OPACITY = 0.35;
    private static final double TAG_MARGIN = 22;

    private record Tag(WorldLevel level, String text, BoundingRect box) {}

    private final LevelActions actions;
    private final WorldModel model;
    private final ViewportPanel viewport;
    private final LevelPainter painter;
    private Set<Long> covering = Set.of();
    private boolean anyNeighbours;

    private NeighbourLevels(LevelActions actions, ViewportPanel viewport) {
        this.actions = actions;
        this.viewport = viewport;
        model = actions.model;
        painter = new LevelPainter(model, viewport.palette());
    }

    /** Shows a level's neighbours in its viewport. {@code raise} brings that to the front when a level is opened. */
    public static void install(LevelActions actions, ViewportPanel viewport, Runnable raise) {
        NeighbourLevels neighbours = new NeighbourLevels(actions, viewport);
        WorldModel model = actions.model;
        viewport.setSurroundings(neighbours);
        viewport.addTool(neighbours);
        model.onLayout(neighbours::changed);
        model.onPicture(() -> {
            if (neighbours.anyNeighbours) {
                viewport.redraw();
            }
        });
        model.onOpen(() -> {
            raise.run();
            model.current()
                    .filter(room -> model.showsRooms())
                    .ifPresent(room ->
                            viewport.show(room.box().through(model.toWorld().inverse())));
        });
        actions.session().selection().entities().subscribe(neighbours::followSelection);
    }

    /** In a scene of rooms, the edited one is that of the selected entity. */
    private void followSelection() {
        String selected = actions.session().selection().primary();
        if (selected == null || !model.showsRooms()) {
            return;
        }
        List<LevelNode> nodes = viewport.frame().nodes();
        for (int at = FrameSelection.in(viewport.frame(), HandleBits.parse(selected))
                        .nodes()
                        .nextSetBit(0);
                at >= 0;
                at = nodes.get(at).parent()) {
            LevelKey room = model.roomKey(nodes.get(at).entity());
            if (model.level(room).isPresent()) {
                model.setEditedRoom(room);
                return;
            }
        }
    }

    /** Rooms of other depths that lie over or under the edited one are kept out of sight. */
    private void changed() {
        WorldLevel own = model.current().orElse(null);
        Set<Long> now = model.levels().stream()
                .filter(level -> own != null && level.depth() != own.depth() && level.sharesArea(own.box()))
                .map(level -> ((LevelKey.OfRoom) level.key()).entity())
                .collect(Collectors.toSet());
        if (!now.equals(covering)) {
            covering = now;
            actions.session().hiddenAndLocked().setSuppressed(NeighbourLevels.class, now);
        }
        viewport.redraw();
    }

    private Affine2D toScreen(ViewportCamera camera) {
        return camera.toScreen().times(model.toWorld().inverse());
    }

    @Override
    public void paintUnder(GraphicsContext g, ViewportCamera camera) {
        Map<LevelKey, Double> wanted = new LinkedHashMap<>();
        Affine2D toScreen = toScreen(camera);
        for (WorldLevel level : model.neighbours()) {
            BoundingRect box = LevelPainter.onScreen(level, toScreen);
            if (box.touches(camera.screen())) {
                wanted.put(level.key(), LevelPainter.sideOf(box, g));
                painter.paint(g, level, box, OPACITY);
                LevelPainter.outline(g, box, viewport.palette().get(ColorRole.GRID, 0.3), 1);
            }
        }
        // Until a level has been read, its rectangle is a guess, which may miss the view by as much as its size.
        for (WorldLevel level : model.neighbours()) {
            BoundingRect box = LevelPainter.onScreen(level, toScreen);
            if (box.grown(Math.max(box.width(), box.height())).touches(camera.screen())) {
                wanted.putIfAbsent(level.key(), 0.0);
            }
        }
        anyNeighbours = !wanted.isEmpty();
        model.current().filter(own -> anyNeighbours && !model.hasBounds()).ifPresent(own -> wanted.put(own.key(), 0.0));
        model.wantPictures(this, wanted);
    }

    /** Rooms are part of the scene, so they are dimmed by covering all but the edited one. */
    @Override
    public void paintOver(GraphicsContext g, ViewportCamera camera) {
        model.current().filter(room -> model.showsRooms()).ifPresent(room -> {
            BoundingRect box = LevelPainter.onScreen(room, toScreen(camera));
            double left = Math.max(0, Math.min(camera.width(), box.left()));
            double right = Math.max(left, Math.min(camera.width(), box.right()));
            g.setFill(viewport.palette().get(ColorRole.PAPER, 1 - OPACITY));
            g.fillRect(0, 0, left, camera.height());
            g.fillRect(right, 0, camera.width() - right, camera.height());
            g.fillRect(left, 0, right - left, Math.max(0, box.top()));
            g.fillRect(left, box.bottom(), right - left, Math.max(0, camera.height() - box.bottom()));
        });
    }

    @Override
    public Optional<Runnable> drop(ArrangeChange move, Point2D pointer) {
        return actions.drop(viewport.frame(), move, pointer);
    }

    /** The names of the levels that touch the edited one, each near it. */
    private List<Tag> tags(ViewportCamera camera) {
        WorldLevel own = model.current().orElse(null);
        if (own == null) {
            return List.of();
        }
        Affine2D toScreen = toScreen(camera);
        BoundingRect middle = LevelPainter.onScreen(own, toScreen);
        List<Tag> tags = new ArrayList<>();
        for (WorldLevel level : model.showsRooms() ? model.levels() : model.neighbours()) {
            if (level.depth() != own.depth()
                    || level.sharesArea(own.box())
                    || !level.box()
                            .touches(own.box()
                                    .grown(Math.min(own.box().width(), own.box().height()) / 4))) {
                continue;
            }
            BoundingRect area =
                    LevelPainter.onScreen(level, toScreen).grown(-TAG_MARGIN).intersection(camera.screen());
            // The viewport itself names the rooms of its scene.
            String whole = arrow(own.box(), level.box()) + (model.showsRooms() ? "" : " " + level.name());
            String text = area.isEmpty() ? "" : painter.shortened(whole, area.width());
            if (!text.isEmpty()) {
                tags.add(new Tag(level, text, painter.tagIn(text, area, middle.centerX(), middle.centerY())));
            }
        }
        return tags;
    }

    private static String arrow(BoundingRect from, BoundingRect to) {
        if (to.left() >= from.right() || to.right() <= from.left()) {
            return to.left() >= from.right() ? "→" : "←";
        }
        return to.top() >= from.bottom() ? "↓" : "↑";
    }

    private Optional<Tag> tagAt(@Nullable At at) {
        ViewportCamera camera = viewport.camera();
        return tags(camera).stream()
                .filter(tag -> at != null && tag.box.contains(camera.screenX(at.x()), camera.screenY(at.y())))
                .findFirst();
    }

    @Override
    public boolean claims(At at) {
        return tagAt(at).isPresent();
    }

    @Override
    public void release(At at) {
        tagAt(at).ifPresent(tag -> actions.open(tag.level.key()));
    }

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        Tag hot = tagAt(pointer).orElse(null);
        tags(camera).forEach(tag -> painter.tag(g, tag.text, tag.box, tag.equals(hot) ? ColorRole.DOT : null));
        if (hot != null) {
            new HandlePainter(g, viewport.palette()).hint(camera, "Click to edit " + hot.level.name());
        }
    }
}
