package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.LinkChoices;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.SelectionPainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Sets a reference, or adds a relation, by a drag from one entity to another. */
public final class LinkTool implements ViewportTool {
    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportThemeColors palette;
    private final Node view;
    private long source = HandleBits.NONE;
    private Point2D from = Point2D.ZERO;

    public LinkTool(WorldSession session, ViewportModel model, ViewportThemeColors palette, Node view) {
        this.session = session;
        this.model = model;
        this.palette = palette;
        this.view = view;
    }

    @Override
    public boolean claims(At at) {
        return model.tool.get() == ViewportToolKind.LINK
                && session.editable().get()
                && model.pick(at.x(), at.y()) != HandleBits.NONE;
    }

    @Override
    public void press(At at) {
        source = model.pick(at.x(), at.y());
        from = new Point2D(at.x(), at.y());
        session.selection().jumpTo(HandleBits.text(source));
    }

    @Override
    public void release(At at) {
        long target = model.pick(at.x(), at.y());
        String entity = HandleBits.text(source);
        if (source != HandleBits.NONE && target != source) {
            session.reportFailure(
                    "Could not link " + entity,
                    session.call(new WorldGet(entity))
                            .thenAccept(detail ->
                                    offer(new LinkChoices(session.schema().getValue(), detail), target, at)));
        }
        source = HandleBits.NONE;
    }

    private void offer(LinkChoices links, long target, At at) {
        String to = HandleBits.text(target);
        if (target == HandleBits.NONE) {
            show(links.removals().stream().map(this::item).toList(), at);
            return;
        }
        List<LinkChoices.Choice> fields = links.fields(to);
        if (fields.size() == 1 && !at.shift()) {
            apply(fields.get(0));
            return;
        }
        List<MenuItem> items = new ArrayList<>(fields.stream().map(this::item).toList());
        if (BuiltInComponent.PAIRS.isIn(session.schema().getValue())) {
            model.frame().arrows().stream()
                    .map(ReferenceArrow::label)
                    .filter(LinkChoices::isRelation)
                    .distinct()
                    .sorted()
                    .forEach(name -> items.add(item(links.relation(name, to))));
            items.add(Widgets.item("New Relation…", () -> askForRelation(links, to)));
        }
        if (items.isEmpty()) {
            session.announce(model.selectionName() + " has no field that can refer to an entity");
        }
        show(items, at);
    }

    private void show(List<MenuItem> items, At at) {
        Point2D where = view.localToScreen(HandlePainter.onScreen(model.camera.get(), at.x(), at.y()));
        if (where != null && !items.isEmpty()) {
            new ContextMenu(items.toArray(MenuItem[]::new))
                    .show(view.getScene().getWindow(), where.getX(), where.getY());
        }
    }

    private void askForRelation(LinkChoices links, String target) {
        TextField box = Widgets.textField("Name of the relation", "Such as Guards");
        FormPopOver.ask(view.lookup(".viewport-toolbar"), "New relation", "", box, "Link", name -> {
            if (!name.isBlank()) {
                apply(links.relation(name.strip(), target));
            }
            return CompletableFuture.completedFuture(name);
        });
    }

    private MenuItem item(LinkChoices.Choice choice) {
        return Widgets.item(choice.title(), () -> apply(choice));
    }

    private void apply(LinkChoices.Choice choice) {
        model.arrows.set(true);
        session.reportFailure(choice.title(), session.edit(choice.title(), List.of(choice.edit())));
    }

    @Override
    public void cancel() {
        source = HandleBits.NONE;
    }

    /** Outlines the entity under the pointer, and gives its name or handle; null if there is none. */
    static @Nullable String aim(GraphicsContext g, ViewportThemeColors palette, ViewportModel model, At pointer) {
        long entity = model.pick(pointer.x(), pointer.y());
        if (entity == HandleBits.NONE) {
            return null;
        }
        FrameSelection places = FrameSelection.in(model.frame(), entity);
        new SelectionPainter(g, model.camera.get(), palette, model.drawing()).hover(places);
        return Objects.requireNonNullElse(places.firstName(model.frame()), HandleBits.text(entity));
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        if (model.tool.get() != ViewportToolKind.LINK || !session.editable().get()) {
            return;
        }
        HandlePainter pen = new HandlePainter(g, palette);
        String name = pointer == null ? null : aim(g, palette, model, pointer);
        if (source == HandleBits.NONE || pointer == null) {
            pen.hint(
                    camera,
                    "Drag from " + (name == null ? "one entity" : name) + " to another, or to empty space to unlink");
        } else {
            pen.arrow(
                    HandlePainter.onScreen(camera, from.getX(), from.getY()),
                    HandlePainter.onScreen(camera, pointer.x(), pointer.y()),
                    palette.get(ColorRole.ARROW),
                    2);
            pen.hint(camera, name == null ? "Release here to unlink" : "Link to " + name + ". Shift lists every way");
        }
    }
}
