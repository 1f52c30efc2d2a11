package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileClass;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.editor.panels.tiles.ColliderPainter;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The page that gives tiles their collision shapes. */
final class CollisionPage implements TilesetPage {
    private static final double ICON_SIDE = 16;

    private final TilesetEditorModel model;
    private final ShapeChoice choice;
    private final ObjectProperty<SheetTool> tool = new SimpleObjectProperty<>();
    private final Label selected = Widgets.paragraph("", "muted");
    private final VBox shapes = Widgets.styled(new VBox(), "terrain-list");
    private final Map<TilesetField, Function<TileShape, Float>> numbers = new LinkedHashMap<>();
    private final TilesetField className;
    private final TilePropertyTable properties;
    private final HBox sizeRow;
    private final VBox ofShape;
    private final VBox ofTiles;
    private final Button copy;
    private final VBox root;

    CollisionPage(TilesetEditorModel model, SheetView sheet, Runnable changed) {
        this.model = model;
        choice = new ShapeChoice(model, changed);
        tool.set(new SheetSelectTool(model));
        tool.subscribe((before, now) -> {
            before.cancel();
            changed.run();
        });
        HBox tools = Widgets.row(
                "tileset-tools",
                toolButton(Feather.MOUSE_POINTER, "Select tiles", tool.get()),
                toolButton(
                        Feather.EDIT_2,
                        "Change shapes",
                        new ShapeEditTool(
                                model, choice, () -> sheet.camera.get().zoom())),
                drawButton(Feather.SQUARE, Shape.Kind.RECTANGLE),
                drawButton(Feather.CIRCLE, Shape.Kind.ELLIPSE),
                drawButton(Feather.HEXAGON, Shape.Kind.POLYGON),
                drawButton(Feather.ACTIVITY, Shape.Kind.POLYLINE));
        HBox presets = Widgets.row("tileset-tools");
        Stream.of(CollisionPreset.values()).forEach(it -> presets.getChildren().add(presetButton(it)));
        presets.getChildren()
                .addAll(
                        TilesetWidgets.small(Feather.CROP, "Box around the art", this::fitToArt),
                        TilesetWidgets.small(
                                Feather.SLASH, "No collision", () -> give("Remove collision", id -> List.of())));
        copy = Widgets.button("Copy to the other selected tiles", () -> {
            List<TileShape> first = model.data().shapes(choice.tile());
            give("Copy collision shapes", id -> first);
        });
        className = new TilesetField(
                        "Class of the shape",
                        text -> choice.edit("Set a shape's class", it -> it.withClass(text, it.properties())))
                .prompting("None");
        properties = new TilePropertyTable(
                model,
                "shape",
                (label, change) ->
                        choice.edit(label, it -> it.withClass(it.className(), change.apply(it.properties()))));
        sizeRow = TilesetWidgets.row(
                "Size",
                number(
                        "Width of the shape",
                        TileShape::width,
                        (it, text) -> it.withOutline(
                                it.x(), it.y(), TilesetField.notNegative(text), it.height(), it.points())),
                number(
                        "Height of the shape",
                        TileShape::height,
                        (it, text) -> it.withOutline(
                                it.x(), it.y(), it.width(), TilesetField.notNegative(text), it.points())));
        ofShape = TilesetWidgets.group(
                TilesetWidgets.heading(
                        "Shapes", TilesetWidgets.small(Feather.TRASH_2, "Delete the shape", choice::remove)),
                shapes,
                TilesetWidgets.row(
                        "Position",
                        number(
                                "Left of the shape",
                                TileShape::x,
                                (it, text) -> it.withOutline(
                                        TilesetField.decimal(text), it.y(), it.width(), it.height(), it.points())),
                        number(
                                "Top of the shape",
                                TileShape::y,
                                (it, text) -> it.withOutline(
                                        it.x(), TilesetField.decimal(text), it.width(), it.height(), it.points()))),
                sizeRow,
                TilesetWidgets.row("Class", className),
                properties.root);
        ofTiles = TilesetWidgets.group(presets, copy, ofShape);
        root = TilesetWidgets.page(
                TilesetWidgets.heading("Tools"), tools, TilesetWidgets.heading("Selected tiles"), selected, ofTiles);
    }

    private TilesetField number(
            String name, Function<TileShape, Float> read, BiFunction<TileShape, String, TileShape> write) {
        TilesetField field =
                new TilesetField(name, text -> choice.edit("Change a collision shape", it -> write.apply(it, text)));
        numbers.put(field, read);
        return field;
    }

    private static String nameOf(Shape.Kind kind) {
        return kind == Shape.Kind.POLYLINE ? "line" : kind.name().toLowerCase(Locale.ROOT);
    }

    private ToggleButton drawButton(Ikon icon, Shape.Kind kind) {
        return toolButton(
                icon,
                (kind == Shape.Kind.ELLIPSE ? "Draw an " : "Draw a ") + nameOf(kind),
                new ShapeDrawTool(model, kind, choice::choose));
    }

    private ToggleButton toolButton(Ikon icon, String name, SheetTool its) {
        ToggleButton button = Widgets.styled(new ToggleButton(null, new FontIcon(icon)), Styles.FLAT, "tileset-button");
        return Widgets.selector(Widgets.described(button, name), tool, its, tool::set);
    }

    private Button presetButton(CollisionPreset preset) {
        Canvas icon = new Canvas(ICON_SIDE, ICON_SIDE);
        GraphicsContext g = icon.getGraphicsContext2D();
        g.setStroke(Color.GRAY);
        g.strokeRect(0.5, 0.5, ICON_SIDE - 1, ICON_SIDE - 1);
        TileShape shape = preset.shapes(new BoundingRect(0, 0, ICON_SIDE - 1, ICON_SIDE - 1))
                .get(0);
        TileShapePainter.paint(g, Affine2D.IDENTITY, shape, ColliderPainter.COLOR);
        Button button = Widgets.styled(new Button(null, icon), Styles.FLAT, "tileset-button");
        button.setOnAction(event -> give(
                "Set collision: " + preset.title.toLowerCase(Locale.ROOT),
                id -> preset.shapes(Objects.requireNonNull(model.layout().box(id)))));
        return Widgets.described(button, preset.title);
    }

    private void fitToArt() {
        give("Fit collision to the art", id -> {
            Image picture = model.picture(id);
            return picture == null ? model.data().shapes(id) : CollisionPreset.around(picture);
        });
    }

    private void give(String label, IntFunction<List<TileShape>> shapesOf) {
        model.editSelected(label, it -> model.layout().has(it.id()) ? it.withShapes(shapesOf.apply(it.id())) : it);
        choice.choose(0);
    }

    @Override
    public String title() {
        return "Collision";
    }

    @Override
    public Ikon icon() {
        return Feather.SHIELD;
    }

    @Override
    public Node controls() {
        return root;
    }

    @Override
    public void refresh() {
        List<TileInfo> tiles = model.selectedTiles();
        selected.setText(TilesetWidgets.tilesText(model.selection.get()));
        ofTiles.setDisable(tiles.isEmpty());
        List<TileShape> own = model.data().shapes(choice.tile());
        Widgets.present(
                copy,
                !own.isEmpty() && tiles.stream().anyMatch(it -> !it.shapes().equals(own)));
        copy.setText("Give tile " + choice.tile() + "'s shapes to all");
        List<String> titles = own.stream().map(CollisionPage::titleOf).toList();
        Widgets.rebuild(
                shapes,
                titles,
                () -> IntStream.range(0, titles.size())
                        .mapToObj(i -> {
                            ToggleButton button = Widgets.styled(new ToggleButton(titles.get(i)), Styles.FLAT);
                            button.setMnemonicParsing(false);
                            button.setMaxWidth(Double.MAX_VALUE);
                            button.setOnAction(event -> choice.choose(i));
                            return button;
                        })
                        .toList());
        for (int i = 0; i < titles.size(); i++) {
            ((ToggleButton) shapes.getChildren().get(i)).setSelected(i == choice.position());
        }
        TileShape shape = choice.shape();
        Widgets.present(ofShape, shape != null);
        if (shape != null) {
            Widgets.present(sizeRow, shape.kind() == Shape.Kind.RECTANGLE || shape.kind() == Shape.Kind.ELLIPSE);
            numbers.forEach((field, read) -> field.show(TilesetField.text(read.apply(shape))));
            className.show(shape.className());
            properties.show(List.of(new TileClass(shape.className(), shape.properties())));
        }
    }

    private static String titleOf(TileShape shape) {
        String kind = nameOf(shape.kind());
        String title = Character.toUpperCase(kind.charAt(0)) + kind.substring(1);
        return shape.name().isEmpty() ? title : title + ": " + shape.name();
    }

    @Override
    public SheetTool tool() {
        return tool.get();
    }

    @Override
    public void paint(SheetPainter painter) {
        for (TileInfo tile : model.data().details().tiles) {
            BoundingRect box = painter.visibleBox(tile.id());
            for (int i = 0; box != null && i < tile.shapes().size(); i++) {
                boolean chosen = tile.id() == choice.tile() && i == choice.position();
                TileShapePainter.paint(painter, box, tile.shapes().get(i), chosen ? Color.GOLD : ColliderPainter.COLOR);
            }
        }
    }
}
