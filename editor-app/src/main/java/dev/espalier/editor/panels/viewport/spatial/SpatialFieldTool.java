package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.OutlineGap;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Figure;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Draws the spatial fields of entities, and gives those of the one selected entity their handles. */
public final class SpatialFieldTool implements ViewportTool, FieldActions.FieldDrawer {
    private static final double SLACK_PIXELS = 7;
    private static final double PROMPT_PIXELS = 22;
    private static final double NAME_PIXELS = 12;
    private static final int LANDING_MILLIS = 500;

    private enum Role {
        GRIP,
        /** Adds a point between two others. */
        GAP,
        /** Starts clicking out more points. */
        DRAW
    }

    /** It lies at a point of the world. */
    private record Handle(SpatialFigure figure, Role role, int index, Point2D at) {}

    private record Drag(Handle handle, Point2D grip, WorldSession.Gesture gesture) {}

    private final WorldSession session;
    private final ViewportModel viewport;
    private final ViewportThemeColors palette;
    private final Consumer<ViewportTool> holder;
    private final Runnable changed;
    private final SpatialFieldsModel model;
    private final PointSnapper snapper;
    private @Nullable Drag drag;
    private @Nullable Handle pressed;

    /** What a drag has set, until the world has had time to report it. */
    private @Nullable SpatialFigure preview;

    /** {@code holder} gives a tool the pointer until the user ends it, and {@code changed} paints the tools again. */
    public SpatialFieldTool(
            WorldSession session,
            ViewportModel viewport,
            ViewportThemeColors palette,
            Consumer<ViewportTool> holder,
            Runnable changed) {
        this.session = session;
        this.viewport = viewport;
        this.palette = palette;
        this.holder = holder;
        this.changed = changed;
        snapper = new PointSnapper(viewport);
        model = new SpatialFieldsModel(session, viewport, changed);
    }

    public void close() {
        model.close();
    }

    @Override
    public boolean draws(String component, FieldPath path) {
        return viewport.shown.get() && model.finder().at(component, path) != null;
    }

    @Override
    public void draw(String entity, String component, FieldPath path) {
        SpatialField field = model.finder().at(component, path);
        Optional<SpatialFigure> known = figures().stream()
                .filter(it ->
                        it.entity() == HandleBits.parse(entity) && it.field().equals(field))
                .findFirst();
        known.ifPresent(this::draw);
        if (field != null && known.isEmpty()) {
            session.reportFailure(
                    "Could not draw " + field.label(),
                    session.call(new WorldGet(entity)).thenAccept(detail -> {
                        SpatialFigure figure = model.figureOf(detail, field);
                        if (figure == null) {
                            session.announce(field.label() + " cannot be drawn: give the entity a position first");
                        } else {
                            draw(figure);
                        }
                    }));
        }
    }

    private void draw(SpatialFigure figure) {
        holder.accept(new FieldDrawingTool(session, viewport, palette, model, figure));
    }

    private List<SpatialFigure> figures() {
        SpatialFigure shown = preview;
        return shown == null
                ? model.figures()
                : model.figures().stream()
                        .map(it -> it.isOf(shown) ? it.with(shown.value()) : it)
                        .toList();
    }

    private List<Handle> handles() {
        List<Handle> handles = new ArrayList<>();
        if (viewport.tool.get() != ViewportToolKind.SELECT
                || session.selection().get().size() != 1
                || !session.editable().get()
                || !viewport.selected()
                        .equals(viewport.selected().without(viewport.drawing().locked()))) {
            return handles;
        }
        ViewportCamera camera = viewport.camera.get();
        int prompts = 0;
        for (SpatialFigure figure : figures()) {
            if (!viewport.isSelected(figure.entity())
                    || figure.field().definition().isReadOnly()) {
                continue;
            }
            List<Point2D> grips = figure.grips();
            Point2D anchor = figure.anchor();
            Figure kind = figure.field().figure();
            for (int i = 0; i < grips.size() && !isTiny(figure); i++) {
                // A drag in the middle of a hit box is meant for the entity.
                boolean middle = i == grips.size() - 1 && (kind == Figure.RECTANGLE || kind == Figure.CIRCLE);
                if (!middle || anchor == null || grips.get(i).distance(anchor) * camera.zoom() > 2 * SLACK_PIXELS) {
                    handles.add(new Handle(figure, Role.GRIP, i, grips.get(i)));
                }
            }
            if (grips.isEmpty() && anchor != null) {
                // The entity's name is written just below it.
                double below = reachBelow(anchor) + (NAME_PIXELS + ++prompts * PROMPT_PIXELS) / camera.zoom();
                handles.add(new Handle(figure, Role.DRAW, 0, anchor.add(0, camera.yUp() ? -below : below)));
            } else if (kind.isList() && !grips.isEmpty() && !figure.isFull()) {
                for (OutlineGap gap : OutlineGap.in(grips, kind.isClosed(), 1 / camera.zoom())) {
                    boolean end = gap.index() == grips.size() && !(kind.isClosed() && grips.size() > 2);
                    if (end || kind != Figure.POINTS) {
                        handles.add(new Handle(figure, end ? Role.DRAW : Role.GAP, gap.index(), gap.at()));
                    }
                }
            }
        }
        handles.removeIf(handle -> !SpatialFigure.isFinite(handle.at));
        return handles;
    }

    /** How far the selection extends below a point of the world, as the screen shows it. */
    private double reachBelow(Point2D anchor) {
        BoundingRect box = viewport.drawing().bounds(viewport.selected());
        double reach = viewport.camera.get().yUp() ? anchor.getY() - box.top() : box.bottom() - anchor.getY();
        return Double.isFinite(reach) ? Math.max(0, reach) : 0;
    }

    /** The handles of so small a rectangle or circle would cover its entity, and leave nothing to drag. */
    private boolean isTiny(SpatialFigure figure) {
        Point2D anchor = figure.anchor();
        Figure kind = figure.field().figure();
        return anchor != null
                && !kind.isList()
                && kind != Figure.POINT
                && figure.grips().stream()
                        .allMatch(grip ->
                                grip.distance(anchor) * viewport.camera.get().zoom() < 2 * SLACK_PIXELS + 2);
    }

    private @Nullable Handle handleAt(@Nullable At at) {
        return at == null
                ? null
                : handles().stream()
                        .filter(it -> it.at.distance(at.x(), at.y())
                                        * viewport.camera.get().zoom()
                                <= SLACK_PIXELS)
                        .min(Comparator.comparingDouble(it -> it.at.distance(at.x(), at.y())))
                        .orElse(null);
    }

    @Override
    public boolean claims(At at) {
        return handleAt(at) != null;
    }

    @Override
    public void press(At at) {
        Handle handle = handleAt(at);
        if (handle == null || handle.role == Role.DRAW) {
            pressed = handle;
            return;
        }
        SpatialField field = handle.figure.field();
        String subject = field.label() + " of " + viewport.selectionName();
        if (handle.role == Role.GRIP && field.figure().isList() && (at.shift() || at.alt())) {
            String label = "Remove a point from " + subject;
            session.reportFailure(
                    label,
                    session.edit(
                            label, List.of(handle.figure.without(handle.index).edit())));
            return;
        }
        preview = null;
        drag = new Drag(
                handle,
                handle.at.subtract(at.x(), at.y()),
                session.begin((handle.role == Role.GAP ? "Add a point to " : "Change ") + subject));
        drag(at);
    }

    @Override
    public void drag(At at) {
        if (drag == null) {
            return;
        }
        Handle handle = drag.handle;
        Point2D to = drag.grip.add(at.x(), at.y());
        if (preview == null
                && handle.role == Role.GRIP
                && to.distance(handle.at) * viewport.camera.get().zoom() < 2) {
            return;
        }
        Point2D place =
                snapper.place(new At(to.getX(), to.getY(), at.shift(), at.shortcut(), at.alt()), handle.figure.field());
        int decimals = snapper.decimals(at, handle.figure.toWorld());
        preview = handle.role == Role.GAP
                ? handle.figure.inserted(handle.index, place, decimals)
                : handle.figure.moved(handle.index, place, decimals);
        drag.gesture.update(List.of(preview.edit()));
        changed.run();
    }

    @Override
    public void release(At at) {
        drag(at);
        if (drag != null) {
            drag.gesture.commit();
            SpatialFigure landing = preview;
            UiFutures.delayed(LANDING_MILLIS).execute(() -> endPreview(landing));
        } else if (pressed != null) {
            draw(pressed.figure);
        }
        drag = null;
        pressed = null;
    }

    private void endPreview(@Nullable SpatialFigure landed) {
        if (drag == null && Objects.equals(landed, preview)) {
            preview = null;
            changed.run();
        }
    }

    @Override
    public void cancel() {
        if (drag != null) {
            drag.gesture.cancel();
        }
        drag = null;
        pressed = null;
        endPreview(preview);
    }

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        if (drag == null && preview != null && model.figures().contains(preview)) {
            preview = null;
        }
        SpatialFigurePainter painter = new SpatialFigurePainter(g, palette, camera);
        figures().forEach(figure -> painter.paint(figure, viewport.isSelected(figure.entity())));
        HandlePainter pen = new HandlePainter(g, palette);
        Handle hot = drag == null ? handleAt(pointer) : null;
        for (Handle handle : handles()) {
            Point2D at = painter.onScreen(handle.at);
            Color color = palette.get(handle.equals(hot) ? ColorRole.TEXT : ColorRole.FIELD);
            if (!camera.screen().grown(SLACK_PIXELS).contains(at.getX(), at.getY())) {
                continue;
            }
            if (handle.role == Role.GRIP) {
                painter.dot(at, 4, color);
            } else if (drag == null) {
                pen.plus(at, color);
                if (handle.role == Role.DRAW && handle.index == 0) {
                    pen.wordsAfter(at.add(8, 0), handle.figure.field().label(), color);
                }
            }
        }
        if (hot != null) {
            pen.hint(camera, hintFor(hot));
        }
    }

    private static String hintFor(Handle handle) {
        SpatialField field = handle.figure.field();
        return switch (handle.role) {
            case DRAW -> "Click to draw " + field.label();
            case GAP -> "Click or drag to add a point to " + field.label();
            case GRIP ->
                field.figure().isList()
                        ? "Drag to move this point of " + field.label() + ". Shift+click removes it"
                        : "Drag to change " + field.label();
        };
    }
}
