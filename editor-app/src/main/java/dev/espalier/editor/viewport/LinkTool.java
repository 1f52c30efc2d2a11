package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.Arrow;
import dev.espalier.editor.arrange.Links;
import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.editor.viewport.Palette.Ink;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputDialog;
import org.jspecify.annotations.Nullable;

/** Sets a reference, or adds a relation, by a drag from one entity to another. */
final class LinkTool implements Tool {
    private final WorldSession session;
    private final ViewportModel model;
    private final Palette palette;
    private final Node view;
    private long source = Handles.NONE;
    private Point2D from = Point2D.ZERO;

    LinkTool(WorldSession session, ViewportModel model, Palette palette, Node view) {
        this.session = session;
        this.model = model;
        this.palette = palette;
        this.view = view;
    }

    @Override
    public boolean claims(At at) {
        return model.tool.get() == ToolKind.LINK
                && session.editable().get()
                && model.pick(at.x(), at.y()) != Handles.NONE;
    }

    @Override
    public void press(At at) {
        source = model.pick(at.x(), at.y());
        from = new Point2D(at.x(), at.y());
        session.selection().jumpTo(Handles.text(source));
    }

    @Override
    public void drag(At at) {}

    @Override
    public void release(At at) {
        long target = model.pick(at.x(), at.y());
        String entity = Handles.text(source);
        if (source != Handles.NONE && target != source) {
            var unused = session.call(Requests.get(entity)).whenComplete((detail, failure) -> {
                if (failure != null) {
                    session.report("Could not link " + entity, failure);
                } else {
                    offer(new Links(session.schema().getValue(), detail), target, at);
                }
            });
        }
        source = Handles.NONE;
    }

    private void offer(Links links, long target, At at) {
        String to = Handles.text(target);
        if (target == Handles.NONE) {
            show(links.removals().stream().map(this::item).toList(), at);
            return;
        }
        List<Links.Choice> fields = links.fields(to);
        if (fields.size() == 1 && !at.shift()) {
            apply(fields.get(0));
            return;
        }
        List<MenuItem> items = new ArrayList<>(fields.stream().map(this::item).toList());
        if (BuiltIn.PAIRS.isIn(session.schema().getValue())) {
            model.frame().arrows().stream()
                    .map(Arrow::label)
                    .filter(Links::isRelation)
                    .distinct()
                    .sorted()
                    .forEach(name -> items.add(item(links.relation(name, to))));
            MenuItem other = new MenuItem("New Relation…");
            other.setOnAction(event -> askForRelation(links, to));
            items.add(other);
        }
        if (items.isEmpty()) {
            session.announce(model.selectionName() + " has no field that can refer to an entity");
        }
        show(items, at);
    }

    private void show(List<MenuItem> items, At at) {
        Point2D where = view.localToScreen(Pen.onScreen(model.camera.get(), at.x(), at.y()));
        if (where != null && !items.isEmpty()) {
            new ContextMenu(items.toArray(MenuItem[]::new))
                    .show(view.getScene().getWindow(), where.getX(), where.getY());
        }
    }

    private void askForRelation(Links links, String target) {
        TextInputDialog dialog = new TextInputDialog();
        dialog.setTitle("New relation");
        dialog.setHeaderText(null);
        dialog.setGraphic(null);
        dialog.setContentText("Name, such as Guards");
        dialog.getEditor().setAccessibleText("Name of the relation");
        dialog.setOnHidden(event -> {
            String name = dialog.getResult();
            if (name != null && !name.isBlank()) {
                apply(links.relation(name.strip(), target));
            }
        });
        Widgets.open(dialog, view.getScene().getWindow());
    }

    private MenuItem item(Links.Choice choice) {
        return Widgets.item(choice.title(), () -> apply(choice));
    }

    private void apply(Links.Choice choice) {
        model.arrows.set(true);
        var unused = session.edit(choice.title(), List.of(choice.edit())).whenComplete((done, failure) -> {
            if (failure != null) {
                session.report(choice.title(), failure);
            }
        });
    }

    @Override
    public void cancel() {
        source = Handles.NONE;
    }

    /** Outlines the entity under the pointer, and gives its name or handle; null if there is none. */
    static @Nullable String aim(GraphicsContext g, Palette palette, ViewportModel model, At pointer) {
        long entity = model.pick(pointer.x(), pointer.y());
        if (entity == Handles.NONE) {
            return null;
        }
        Chosen places = Chosen.in(model.frame(), entity);
        new MarkPainter(g, model.camera.get(), palette, model.drawing()).hover(places);
        return Objects.requireNonNullElse(places.firstName(model.frame()), Handles.text(entity));
    }

    @Override
    public void paint(GraphicsContext g, Camera camera, @Nullable At pointer) {
        if (model.tool.get() != ToolKind.LINK || !session.editable().get()) {
            return;
        }
        Pen pen = new Pen(g, palette);
        String name = pointer == null ? null : aim(g, palette, model, pointer);
        if (source == Handles.NONE || pointer == null) {
            pen.advice(
                    camera,
                    "Drag from " + (name == null ? "one entity" : name) + " to another, or to empty space to unlink");
        } else {
            pen.arrow(
                    Pen.onScreen(camera, from.getX(), from.getY()),
                    Pen.onScreen(camera, pointer.x(), pointer.y()),
                    palette.get(Ink.ARROW),
                    2);
            pen.advice(camera, name == null ? "Release here to unlink" : "Link to " + name + ". Shift lists every way");
        }
    }
}
