package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Passes input to the viewport's tools, and tracks which one has the drag. */
public final class ToolDispatcher {
    private static final double EDGE_PIXELS = 40;

    private final List<ViewportTool> tools = new ArrayList<>();
    private final List<ViewportTool> handles;
    private final ViewportModel model;
    private final ViewportTool picker;
    private @Nullable MouseEvent last;
    private @Nullable ViewportTool dragging;
    private @Nullable ViewportTool holding;
    /** Where the arrow keys have put the pointer, until the mouse moves. */
    private ViewportTool.@Nullable At keyed;

    /** The picker comes before every other tool, and the handles after. */
    public ToolDispatcher(ViewportModel model, ViewportTool picker, List<ViewportTool> handles) {
        this.picker = picker;
        this.handles = new ArrayList<>(handles);
        this.model = model;
        model.shown.addListener((property, before, now) -> {
            cancel();
            endHold();
        });
    }

    public void deactivate() {
        endHold();
        tools.forEach(ViewportTool::deactivate);
    }

    /** Gives a tool every click, until it stops claiming them, the user ends it or another tool is chosen. */
    public void hold(ViewportTool tool) {
        cancel();
        deactivate();
        holding = tool;
    }

    /** Deactivates the tool that has every click, and says whether there was one. */
    public boolean endHold() {
        ViewportTool tool = holder();
        holding = null;
        if (tool != null) {
            cancel();
            tool.deactivate();
        }
        return tool != null;
    }

    private @Nullable ViewportTool holder() {
        ViewportTool tool = holding;
        if (tool != null && !tool.claims(middle())) {
            holding = null;
            tool.deactivate();
        }
        return holding;
    }

    private ViewportTool.At middle() {
        return new ViewportTool.At(model.camera.get().x(), model.camera.get().y(), false, false, false);
    }

    /** Adds a handle that comes before the others. */
    public void addHandle(ViewportTool handle) {
        handles.add(0, handle);
    }

    public void add(ViewportTool tool) {
        tools.add(tool);
    }

    /** Notes where the pointer is; null outside the view. */
    public void track(@Nullable MouseEvent event) {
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
    public boolean arrow(int right, int down, boolean drag) {
        ViewportCamera camera = model.camera.get();
        ViewportTool.At from =
                keyed != null && (dragging != null || camera.visible(0).contains(keyed.x(), keyed.y()))
                        ? keyed
                        : middle();
        for (ViewportTool tool : dragging != null && keyed == null ? List.<ViewportTool>of() : tools) {
            ViewportTool.At to = tool.claims(from) ? tool.step(from, right, down) : null;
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
                model.framing.steer(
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
    public boolean enter() {
        if (!arrow(0, 0, true) || dragging == null || keyed == null) {
            return false;
        }
        ViewportTool tool = dragging;
        dragging = null;
        tool.release(keyed);
        return true;
    }

    private ViewportTool.At at(MouseEvent event) {
        ViewportCamera camera = model.camera.get();
        return new ViewportTool.At(
                camera.worldX(event.getX()),
                camera.worldY(event.getY()),
                event.isShiftDown(),
                event.isShortcutDown(),
                event.isAltDown());
    }

    public boolean isDragging() {
        return dragging != null;
    }

    public boolean isDraggingByKeys() {
        return dragging != null && keyed != null;
    }

    /** The tool that has the drag, or that a press would go to. */
    public @Nullable ViewportTool claimant() {
        if (dragging != null || last == null) {
            return dragging;
        }
        ViewportTool.At at = at(last);
        return Stream.of(List.of(picker), Stream.ofNullable(holder()).toList(), tools, handles)
                .flatMap(List::stream)
                .filter(tool -> tool.claims(at))
                .findFirst()
                .orElse(null);
    }

    /** Says whether a tool took it. */
    public boolean press(MouseEvent event) {
        cancel();
        track(event);
        ViewportTool tool = claimant();
        dragging = tool;
        if (tool != null) {
            model.framing.steer(model.camera.get());
            tool.press(at(event));
        }
        return tool != null;
    }

    public void drag(MouseEvent event) {
        track(event);
        if (dragging != null && keyed == null) {
            dragging.drag(at(event));
        }
    }

    public void release(MouseEvent event) {
        ViewportTool tool = dragging;
        dragging = null;
        if (tool != null) {
            tool.release(at(event));
        }
    }

    public void cancel() {
        ViewportTool tool = dragging;
        dragging = null;
        if (tool != null) {
            tool.cancel();
        }
    }

    public void paint(GraphicsContext g, ViewportCamera camera) {
        ViewportTool.At anywhere = middle();
        ViewportTool holder = holder();
        List<ViewportTool> shown = new ArrayList<>(List.of(picker));
        if (!picker.claims(anywhere)) {
            shown.addAll(tools);
            shown.addAll(tools.stream().anyMatch(tool -> tool.claims(anywhere)) ? List.of() : handles);
        }
        if (holder != null && !picker.claims(anywhere)) {
            shown.add(holder);
        }
        ViewportTool.At pointer = keyed != null ? keyed : last == null ? null : at(last);
        for (ViewportTool tool : shown) {
            g.save();
            tool.paint(g, camera, holder == null || tool.equals(holder) || tool.equals(picker) ? pointer : null);
            g.restore();
        }
    }
}
