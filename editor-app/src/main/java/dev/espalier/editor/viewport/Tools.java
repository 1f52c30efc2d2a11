package dev.espalier.editor.viewport;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Passes input to the viewport's tools, and tracks which one has the drag. */
final class Tools {
    private static final double EDGE_PIXELS = 40;

    private final List<Tool> tools = new ArrayList<>();
    private final List<Tool> handles;
    private final ViewportModel model;
    private final Tool picker;
    private @Nullable MouseEvent last;
    private @Nullable Tool dragging;
    /** Where the arrow keys have put the pointer, until the mouse moves. */
    private Tool.@Nullable At keyed;

    /** The picker comes before every other tool, and the handles after. */
    Tools(ViewportModel model, Tool picker, List<Tool> handles) {
        this.picker = picker;
        this.handles = handles;
        this.model = model;
        model.shown.addListener((property, before, now) -> cancel());
    }

    void standDown() {
        tools.forEach(Tool::standDown);
    }

    void add(Tool tool) {
        tools.add(tool);
    }

    /** Notes where the pointer is; null outside the view. */
    void track(@Nullable MouseEvent event) {
        if (isDraggingByKeys()) {
            // A stroke that was begun with the keys is ended only with the keys.
            return;
        }
        last = event;
        keyed = event == null ? keyed : null;
    }

    /**
     * Moves the pointer of a tool that works in steps, and keeps it in view. With {@code drag} it starts a drag, which
     * lasts until {@link #enter}. Says whether a tool took it.
     */
    boolean arrow(int right, int down, boolean drag) {
        Camera camera = model.camera.get();
        Tool.At from = keyed != null && (dragging != null || camera.visible(0).contains(keyed.x(), keyed.y()))
                ? keyed
                : new Tool.At(camera.x(), camera.y(), false, false, false);
        for (Tool tool : dragging != null && keyed == null ? List.<Tool>of() : tools) {
            Tool.At to = tool.claims(from) ? tool.step(from, right, down) : null;
            if (to != null) {
                if (drag && dragging == null) {
                    dragging = tool;
                    tool.press(from);
                }
                keyed = to;
                if (dragging != null) {
                    dragging.drag(to);
                }
                boolean inView = camera.visible(-EDGE_PIXELS).contains(to.x(), to.y());
                model.steer(
                        inView
                                ? camera
                                : camera.panned(
                                        camera.screenX(from.x()) - camera.screenX(to.x()),
                                        camera.screenY(from.y()) - camera.screenY(to.y())));
                return true;
            }
        }
        return false;
    }

    /** Ends the drag that the arrow keys began, or clicks where they point. Says whether a tool took it. */
    boolean enter() {
        if (!arrow(0, 0, true) || dragging == null || keyed == null) {
            return false;
        }
        Tool tool = dragging;
        dragging = null;
        tool.release(keyed);
        return true;
    }

    private Tool.At at(MouseEvent event) {
        Camera camera = model.camera.get();
        return new Tool.At(
                camera.worldX(event.getX()),
                camera.worldY(event.getY()),
                event.isShiftDown(),
                event.isShortcutDown(),
                event.isAltDown());
    }

    boolean isDragging() {
        return dragging != null;
    }

    boolean isDraggingByKeys() {
        return dragging != null && keyed != null;
    }

    /** The tool that has the drag, or that a press would go to. */
    @Nullable
    Tool claimant() {
        if (dragging != null || last == null) {
            return dragging;
        }
        Tool.At at = at(last);
        return Stream.of(List.of(picker), tools, handles)
                .flatMap(List::stream)
                .filter(tool -> tool.claims(at))
                .findFirst()
                .orElse(null);
    }

    /** Says whether a tool took it. */
    boolean press(MouseEvent event) {
        cancel();
        track(event);
        Tool tool = claimant();
        dragging = tool;
        if (tool != null) {
            model.steer(model.camera.get());
            tool.press(at(event));
        }
        return tool != null;
    }

    void drag(MouseEvent event) {
        track(event);
        if (dragging != null && keyed == null) {
            dragging.drag(at(event));
        }
    }

    void release(MouseEvent event) {
        Tool tool = dragging;
        dragging = null;
        if (tool != null) {
            tool.release(at(event));
        }
    }

    void cancel() {
        Tool tool = dragging;
        dragging = null;
        if (tool != null) {
            tool.cancel();
        }
    }

    void paint(GraphicsContext g, Camera camera) {
        Tool.At anywhere = new Tool.At(camera.x(), camera.y(), false, false, false);
        List<Tool> shown = new ArrayList<>(List.of(picker));
        if (!picker.claims(anywhere)) {
            shown.addAll(tools);
            shown.addAll(tools.stream().anyMatch(tool -> tool.claims(anywhere)) ? List.of() : handles);
        }
        for (Tool tool : shown) {
            g.save();
            tool.paint(g, camera, keyed != null ? keyed : last == null ? null : at(last));
            g.restore();
        }
    }
}
