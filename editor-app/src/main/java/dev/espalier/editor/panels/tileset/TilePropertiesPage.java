package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.level.TileBorders;
import dev.espalier.ecs.level.TileClass;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The page for the class, the properties, the weight, the tags and the borders of the selected tiles. */
final class TilePropertiesPage implements TilesetPage {
    private static final TileBorders NO_BORDERS = new TileBorders(0, 0, 0, 0);
    private static final List<String> SIDES = List.of("Left", "Top", "Right", "Bottom");

    private final TilesetEditorModel model;
    private final SheetTool tool;
    private final Map<TilesetField, Function<TileInfo, String>> fields = new LinkedHashMap<>();
    private final Label selected = Widgets.paragraph("", "muted");
    private final MenuButton classes = Widgets.described(
            Widgets.styled(
                    new MenuButton(null, new FontIcon(Feather.CHEVRON_DOWN)),
                    Styles.FLAT,
                    "no-arrow",
                    "tileset-button"),
            "Choose a class");
    private final TilePropertyTable properties;
    private final VBox ofTiles;
    private final VBox root;

    TilePropertiesPage(TilesetEditorModel model) {
        this.model = model;
        tool = new SheetSelectTool(model);
        properties = new TilePropertyTable(
                model,
                "tile",
                (label, change) ->
                        model.editSelected(label, it -> it.withClass(it.className(), change.apply(it.properties()))));
        ofTiles = TilesetWidgets.group(
                TilesetWidgets.row(
                        "Class",
                        field("Class", TileInfo::className, (it, text) -> it.withClass(text, it.properties()))
                                .prompting("None"),
                        classes),
                TilesetWidgets.row(
                        "Weight",
                        field(
                                "Weight",
                                it -> TilesetField.text(it.weight()),
                                (it, text) -> it.withWeight(TilesetField.notNegative(text)))),
                TilesetWidgets.row(
                        "Tags",
                        field("Tags", it -> String.join(", ", it.tags()), (it, text) -> it.withTags(tags(text)))
                                .prompting("None")),
                TilesetWidgets.row(
                        "Data",
                        field(
                                        "Custom data",
                                        it -> escaped(it.customData()),
                                        (it, text) -> it.withCustomData(unescaped(text)))
                                .prompting("None")),
                properties.root,
                TilesetWidgets.heading("Nine-slice borders"),
                TilesetWidgets.row("Left, right", border(0), border(2)),
                TilesetWidgets.row("Top, bottom", border(1), border(3)));
        root = TilesetWidgets.page(TilesetWidgets.heading("Selected tiles"), selected, ofTiles);
    }

    private TilesetField field(
            String name, Function<TileInfo, String> read, BiFunction<TileInfo, String, TileInfo> write) {
        TilesetField field = new TilesetField(
                name,
                text -> model.editSelected("Set the " + name.toLowerCase(Locale.ROOT), it -> write.apply(it, text)));
        fields.put(field, read);
        return field;
    }

    private static List<String> tags(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .filter(it -> !it.isEmpty())
                .distinct()
                .toList();
    }

    /** A text field has one line, so a line break shows as an arrow. */
    private static String escaped(String text) {
        return text.replace('\n', '↵');
    }

    private static String unescaped(String text) {
        return text.replace('↵', '\n');
    }

    private static List<Integer> sidesOf(TileInfo tile) {
        TileBorders it = Objects.requireNonNullElse(tile.borders(), NO_BORDERS);
        return List.of(it.left(), it.top(), it.right(), it.bottom());
    }

    private TilesetField border(int side) {
        return field(SIDES.get(side) + " border", it -> sidesOf(it).get(side).toString(), (it, text) -> {
            List<Integer> sides = TilesetWidgets.changed(sidesOf(it), side, old -> TilesetField.whole(text, 0));
            TileBorders borders = new TileBorders(sides.get(0), sides.get(1), sides.get(2), sides.get(3));
            return it.withBorders(borders.equals(NO_BORDERS) ? null : borders);
        });
    }

    @Override
    public String title() {
        return "Properties";
    }

    @Override
    public Ikon icon() {
        return Feather.TAG;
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
        fields.forEach((field, read) -> field.show(tiles.stream().map(read).toList()));
        properties.show(tiles.stream()
                .map(it -> new TileClass(it.className(), it.properties()))
                .toList());
        TilesetDetails details = model.data().details();
        List<String> names = Stream.concat(
                        details.classes.stream().map(TileClass::name),
                        details.tiles.stream().map(TileInfo::className))
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
        classes.setDisable(names.isEmpty());
        if (!names.equals(classes.getItems().stream().map(MenuItem::getText).toList())) {
            classes.getItems()
                    .setAll(names.stream()
                            .map(name -> Widgets.item(
                                    name,
                                    () -> model.editSelected(
                                            "Set the class", it -> it.withClass(name, it.properties()))))
                            .toList());
        }
    }

    @Override
    public SheetTool tool() {
        return tool;
    }

    @Override
    public void paint(SheetPainter painter) {
        for (TileInfo tile : model.data().details().tiles) {
            BoundingRect box = painter.visibleBox(tile.id());
            if (box == null) {
                continue;
            }
            TileBorders borders = tile.borders();
            if (borders != null) {
                for (double x : new double[] {box.left() + borders.left(), box.right() - borders.right()}) {
                    painter.line(x, box.top(), x, box.bottom(), Color.GOLD);
                }
                for (double y : new double[] {box.top() + borders.top(), box.bottom() - borders.bottom()}) {
                    painter.line(box.left(), y, box.right(), y, Color.GOLD);
                }
            }
            Stream.of(
                            tile.className(),
                            String.join(",", tile.tags()),
                            tile.customData(),
                            tile.properties().isEmpty()
                                    ? ""
                                    : tile.properties().get(0).name())
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .ifPresent(text -> painter.badge(
                            box, escaped(text), Color.hsb(Math.floorMod(text.hashCode(), 360), 0.5, 1), false));
            if (tile.weight() != 1) {
                painter.badge(box, TilesetField.text(tile.weight()), Color.WHITE, true);
            }
        }
    }
}
