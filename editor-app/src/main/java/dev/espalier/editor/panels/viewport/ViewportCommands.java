package dev.espalier.editor.panels.viewport;

import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;
import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;

import dev.espalier.ecs.internal.inspect.viewport.StandardComponentNames;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.HiddenAndLocked;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.hierarchy.EntityThumbnails;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.spatial.ShapeDrawingTool;
import dev.espalier.editor.panels.viewport.tools.AlignAction;
import dev.espalier.editor.panels.viewport.tools.DrawOrderAction;
import dev.espalier.editor.panels.viewport.tools.NewShapeAction;
import dev.espalier.editor.panels.viewport.tools.ToolDispatcher;
import dev.espalier.editor.panels.viewport.tools.ViewportDragEdit;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** The viewport's commands, for the window's menus and for its own context menu. */
final class ViewportCommands {

    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportDragEdit dragging;
    private final ToolDispatcher tools;
    private final ViewportCanvas view;
    private final ViewportThemeColors palette;
    private final EntitiesUnderPointer underPointer;
    private @Nullable BiConsumer<Point2D, Point2D> explainer;
    private final List<EditorCommand> commands = new ArrayList<>();
    private final IntegerProperty selected = new SimpleIntegerProperty();
    private final BooleanProperty knowsShapes = new SimpleBooleanProperty();
    private final BooleanProperty anyHidden = new SimpleBooleanProperty();
    private final BooleanProperty anyLocked = new SimpleBooleanProperty();
    private final ContextMenu menu = new ContextMenu();

    /** Where the viewport's menu was opened, in the world, until it has done something. */
    private @Nullable Point2D menuAt;

    ViewportCommands(
            WorldSession session,
            ViewportModel model,
            ViewportDragEdit dragging,
            ToolDispatcher tools,
            ViewportImageCache images,
            EntityThumbnails thumbnails,
            ViewportCanvas view,
            ViewportThemeColors palette) {
        this.palette = palette;
        underPointer = new EntitiesUnderPointer(session, model, thumbnails);
        this.session = session;
        this.model = model;
        this.dragging = dragging;
        this.tools = tools;
        this.view = view;
        session.selection().entities().subscribe(all -> selected.set(all.size()));
        model.onFrame(() -> knowsShapes.set(model.frame().standard().shape() != null
                && model.frame().standard().transform() != null));
        session.hiddenAndLocked().onChange(() -> {
            anyHidden.set(!session.hiddenAndLocked().hidden().isEmpty());
            anyLocked.set(!session.hiddenAndLocked().locked().isEmpty());
        });
        addViewing(images);
        addArranging();
    }

    private void addViewing(ViewportImageCache images) {
        BooleanProperty shown = model.shown;
        for (ViewportToolKind kind : ViewportToolKind.values()) {
            commands.add(EDIT.command("Tool > " + kind.title, kind.key, shown, () -> choose(kind)));
        }
        commands.add(EDIT.command("Snap or Move Freely", "S", shown, () -> flip(model.snapping)));
        commands.add(EDIT.command("Grid and Snapping…", shown, this::askForSnap));
        commands.add(VIEW.command(
                "Frame Selection", "F", shown.and(model.canFrameSelection), model.framing::frameSelection));
        commands.add(VIEW.command("Frame All", "Shift+F", shown, model.framing::frameAll));
        BooleanBinding pictured = shown.and(model.picture.present);
        commands.add(VIEW.command("Follow the Game's Camera", pictured, model.framing::followGameCamera));
        commands.add(VIEW.command("Zoom In", "Shortcut+Equals", shown, () -> model.framing.zoomStep(1)));
        commands.add(VIEW.command("Zoom Out", "Shortcut+Minus", shown, () -> model.framing.zoomStep(-1)));
        commands.add(VIEW.command("Zoom to 100%", "Shortcut+0", shown, model.framing::zoomToActualSize));
        commands.add(VIEW.command("Viewport > Show or Hide Grid", shown, () -> flip(model.grid)));
        commands.add(VIEW.command("Viewport > Show or Hide Labels", shown, () -> flip(model.labels)));
        commands.add(VIEW.command(
                "Viewport > Show or Hide Labels of Pictures", shown.and(model.labels), () -> flip(model.allLabels)));
        commands.add(VIEW.command("Viewport > Show or Hide Arrows", shown, () -> flip(model.arrows)));
        commands.add(VIEW.command("Viewport > Show or Hide Physics Bodies", shown, () -> flip(model.bodies)));
        commands.add(
                VIEW.command("Viewport > Play or Stop Animations", shown, () -> flip(model.presenter.clock.playing)));
        commands.add(VIEW.command("Viewport > Preview Parallax or Not", shown, () -> flip(model.presenter.parallax)));
        commands.add(
                VIEW.command("Viewport > Show or Hide the Game's World", pictured, () -> flip(model.picture.world)));
        commands.add(VIEW.command(
                "Viewport > Show or Hide the Game's User Interface",
                pictured,
                () -> flip(model.picture.userInterface)));
        commands.add(VIEW.command(
                "Viewport > Choose the Fields That Move It…", pictured.and(selected.isEqualTo(1)), this::askWhatMoves));
        commands.add(VIEW.command("Viewport > Flip Y Axis", shown, () -> flip(model.yUp)));
        commands.add(VIEW.command("Viewport > Plot Positions…", shown.and(model.canPlot), this::askForPositions));
        commands.add(VIEW.command("Reload Images", shown, images::reload));
    }

    private void addArranging() {
        BooleanBinding editing = model.shown.and(session.editable());
        for (NewShapeAction shape : NewShapeAction.values()) {
            commands.add(ENTITY.command("New Shape > " + shape.title, editing.and(knowsShapes), () -> create(shape)));
        }
        for (AlignAction alignment : AlignAction.values()) {
            commands.add(ENTITY.command(
                    "Align > " + alignment.title,
                    editing.and(selected.greaterThanOrEqualTo(alignment.minCount())),
                    () -> align(alignment)));
        }
        for (DrawOrderAction stacking : DrawOrderAction.values()) {
            commands.add(ENTITY.command(
                    "Draw Order > " + stacking.title,
                    stacking.keys,
                    editing.and(selected.greaterThan(0)),
                    () -> stack(stacking)));
        }
        HiddenAndLocked marked = session.hiddenAndLocked();
        commands.add(ENTITY.command(
                "Hide and Lock > Hide or Show",
                "H",
                selected.greaterThan(0),
                () -> marked.toggleHidden(session.selection().get())));
        commands.add(ENTITY.command("Hide and Lock > Show All", "Shift+H", anyHidden, marked::showAll));
        commands.add(ENTITY.command(
                "Hide and Lock > Lock or Unlock",
                "L",
                selected.greaterThan(0),
                () -> marked.toggleLocked(session.selection().get())));
        commands.add(ENTITY.command("Hide and Lock > Unlock All", "Shift+L", anyLocked, marked::unlockAll));
    }

    List<EditorCommand> all() {
        return List.copyOf(commands);
    }

    private static void flip(BooleanProperty state) {
        state.set(!state.get());
    }

    void choose(ViewportToolKind kind) {
        tools.cancel();
        tools.deactivate();
        model.tool.set(kind);
        if (kind == ViewportToolKind.ROTATE) {
            model.asksWhatMovesSelection(true);
        }
    }

    private Node toolbar() {
        return view.getParent().lookup(".viewport-toolbar");
    }

    void askForSnap() {
        new SnapPopOver(model.snap.get(), SnapSettings.USUAL.sizedFor(model.frame()), snap -> {
                    model.snap.set(snap);
                    model.snapping.set(true);
                })
                .open(toolbar());
    }

    /** Whether exactly one entity is selected in a game that has a picture. */
    boolean canAskWhatMoves() {
        return model.picture.present.get() && selected.get() == 1;
    }

    void askWhatMoves() {
        model.positions.ask(HandleBits.parse(session.selection().get().get(0)), model.selectionName());
    }

    void onExplainPixel(BiConsumer<Point2D, Point2D> listener) {
        explainer = listener;
    }

    void askForPositions() {
        if (!model.frame().types().isEmpty()) {
            new PositionPopOver(model.frame(), fields -> model.plot.set(new ViewportModel.Plot(false, fields)))
                    .open(toolbar());
        }
    }

    private void align(AlignAction alignment) {
        ArrangeChange change = model.grab();
        if (!alignment.apply(change, model.drawing(), model.yUp.get())) {
            session.announce(alignment.title + " takes " + alignment.minCount()
                    + " entities that have a position and are not locked");
        } else if (dragging.begin(alignment.title + ":", change)) {
            dragging.commit();
        }
    }

    private void stack(DrawOrderAction stacking) {
        List<Edit> edits = stacking.edits(model.drawing(), model.selected());
        if (edits.isEmpty()) {
            session.announce(model.selectionName() + ": nothing to pass, or no draw order that can be changed");
        } else {
            edit(stacking.title + ": " + model.selectionName(), edits, done -> {});
        }
    }

    private void create(NewShapeAction shape) {
        Point2D near = menuAt != null
                ? menuAt
                : new Point2D(model.camera.get().x(), model.camera.get().y());
        choose(ViewportToolKind.SELECT);
        model.framing.steer(model.camera.get());
        if (shape.hasPoints()) {
            tools.hold(new ShapeDrawingTool(
                    model, palette, shape == NewShapeAction.POLYGON, points -> create(shape, points)));
            view.requestFocus();
            view.redrawMarks();
        } else {
            create(shape, List.of(model.snap().corner(near.getX(), near.getY())));
        }
    }

    private void create(NewShapeAction shape, List<Point2D> points) {
        StandardComponentNames names = model.frame().standard();
        String primary = session.selection().primary();
        long selected = primary == null ? HandleBits.NONE : HandleBits.parse(primary);
        if (names.transform() != null && names.shape() != null) {
            edit(
                    "Create " + shape.title,
                    List.of(shape.edit(
                            names.transform(), names.shape(), model.drawing(), points, model.snap(), selected)),
                    done -> session.selection()
                            .jumpTo(Objects.requireNonNull(done.created().get(NewShapeAction.LABEL))));
        }
    }

    private void edit(String label, List<Edit> edits, Consumer<PatchResult> then) {
        session.reportFailure(label, session.edit(label, edits).thenAccept(then));
    }

    /** Opens the menu for what is at a point of the view, or with null for the selection as it is. */
    void showMenu(@Nullable Point2D point) {
        ViewportCamera camera = model.camera.get();
        Point2D at = point != null ? point : new Point2D(camera.width() / 2, camera.height() / 2);
        Point2D inWorld = new Point2D(camera.worldX(at.getX()), camera.worldY(at.getY()));
        long entity = point == null ? HandleBits.NONE : model.pick(inWorld.getX(), inWorld.getY());
        if (entity != HandleBits.NONE && !model.isSelected(entity)) {
            session.selection().jumpTo(HandleBits.text(entity));
        }
        Map<String, Menu> groups = new LinkedHashMap<>();
        for (EditorCommand command : commands) {
            if (command.menu() == EditorCommand.Menu.ENTITY) {
                String[] parts = command.title().split(EditorCommand.SUBMENU, 2);
                MenuItem item = Widgets.item(parts[1], command.enabled().get(), () -> {
                    menuAt = inWorld;
                    command.action().run();
                    menuAt = null;
                });
                groups.computeIfAbsent(parts[0], name -> new Menu(name))
                        .getItems()
                        .add(item);
            }
        }
        menu.getItems().setAll(groups.values());

        Point2D where = view.localToScreen(at);
        GamePicture picture = model.picture.drawn();
        BiConsumer<Point2D, Point2D> explain = explainer;
        if (picture != null && explain != null) {
            Affine2D toWindow = picture.frame().camera().toWindow();
            Point2D inWindow =
                    new Point2D(toWindow.x(inWorld.getX(), inWorld.getY()), toWindow.y(inWorld.getX(), inWorld.getY()));
            menu.getItems().add(0, Widgets.item("What Drew This?", () -> explain.accept(inWindow, where)));
        }
        menu.getItems().addAll(0, point == null ? List.of() : underPointer.items(inWorld));
        menu.show(view.getScene().getWindow(), where.getX(), where.getY());
    }
}
