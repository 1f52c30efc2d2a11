package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.tiles.TilesetDialog;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import javafx.geometry.Dimension2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The page that chooses a tileset's image, cuts it into tiles, and picks its transparent colour. */
final class SlicePage implements TilesetPage, SheetTool {
    private static final double MIN_NUMBERED_PIXELS = 28;

    private final TilesetEditorModel model;
    private final Map<TilesetField, ToIntFunction<Tileset>> numbers = new LinkedHashMap<>();
    private final TilesetField image = new TilesetField("Sheet image", this::setImage);
    private final TilesetField colorKey = new TilesetField("Transparent colour", this::setColorKey).prompting("None");
    private final ToggleButton picking = Widgets.described(
            Widgets.styled(new ToggleButton(null, new FontIcon(Feather.CROSSHAIR)), Styles.FLAT, "tileset-button"),
            "Pick the colour on the sheet");
    private final Label summary = Widgets.paragraph("", "muted");
    private final Button fit;
    private final VBox root;

    SlicePage(TilesetEditorModel model, Runnable toolChanged) {
        this.model = model;
        picking.selectedProperty().subscribe((before, now) -> toolChanged.run());
        fit = Widgets.button("Fit", "Fit the columns to the image", () -> model.edit("Slice the sheet", this::fitted));
        root = TilesetWidgets.page(
                TilesetWidgets.heading("Sheet"),
                TilesetWidgets.row(
                        "Image", image, TilesetWidgets.small(Feather.FOLDER, "Choose an image", this::browse)),
                TilesetWidgets.row("Transparent", colorKey, picking),
                TilesetWidgets.heading("Tiles"),
                TilesetWidgets.row(
                        "Size",
                        number("Tile width", 1, it -> it.tileWidth, (it, value) -> it.tileWidth = value, true),
                        Widgets.wholeLabel("×", "muted"),
                        number("Tile height", 1, it -> it.tileHeight, (it, value) -> it.tileHeight = value, false)),
                TilesetWidgets.row(
                        "Margin", number("Margin", 0, it -> it.margin, (it, value) -> it.margin = value, true)),
                TilesetWidgets.row(
                        "Spacing", number("Spacing", 0, it -> it.spacing, (it, value) -> it.spacing = value, true)),
                TilesetWidgets.row(
                        "Columns",
                        number("Columns", 1, it -> it.columns, (it, value) -> it.columns = value, false),
                        fit),
                summary,
                Widgets.paragraph(
                        "Levels and the other pages know a tile by its number, so another count of columns gives them"
                                + " other pictures.",
                        "muted"));
    }

    private TilesetField number(
            String name, int least, ToIntFunction<Tileset> read, ObjIntConsumer<Tileset> write, boolean refits) {
        Function<String, UnaryOperator<TilesetState>> change = text -> {
            int value = TilesetField.whole(text, least);
            return state -> {
                TilesetState next = state.withTileset(it -> write.accept(it, value));
                return refits && value != read.applyAsInt(state.tileset()) ? fitted(next) : next;
            };
        };
        TilesetField field = new TilesetField(name, text -> model.edit("Slice the sheet", change.apply(text)))
                .previewing(text -> model.preview(change.apply(text)), model::dropPreview);
        numbers.put(field, read);
        return field;
    }

    private TilesetState fitted(TilesetState state) {
        Dimension2D size = model.sheetSize(state);
        return size == null
                ? state
                : state.withTileset(it -> it.columns = Math.max(1, SheetLayout.fittingColumns(it, size)));
    }

    private void setImage(String path) {
        model.edit("Change the sheet", state -> state.withTileset(it -> it.image = path));
    }

    private void browse() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a sheet");
        chooser.getExtensionFilters().add(TilesetDialog.imageFilter());
        File file = chooser.showOpenDialog(root.getScene().getWindow());
        if (file != null) {
            setImage(model.state().linkTo(file.toPath()));
        }
    }

    private void setColorKey(String text) {
        int color = text.isEmpty() ? 0 : ArgbColors.parse(TilesetField.color(text)) | 0xff000000;
        model.edit("Set the transparent colour", state -> state.withColorKey(color));
    }

    @Override
    public String title() {
        return "Slice";
    }

    @Override
    public Ikon icon() {
        return Feather.SCISSORS;
    }

    @Override
    public Node controls() {
        return root;
    }

    @Override
    public void refresh() {
        Tileset tileset = model.state().tileset();
        Dimension2D size = model.sheetSize(model.state());
        boolean embedded = LocalFileReader.isEmbedded(tileset.image);
        image.prompting(embedded ? "Embedded" : "None").show(embedded ? "" : tileset.image);
        colorKey.show(
                model.data().colorKey() == 0
                        ? ""
                        : TilesetState.hex(model.data().colorKey()));
        numbers.forEach((field, read) -> {
            field.show(Integer.toString(read.applyAsInt(tileset)));
            field.setDisable(tileset.image.isEmpty());
        });
        fit.setDisable(size == null || Math.max(1, SheetLayout.fittingColumns(tileset, size)) == tileset.columns);
        SheetLayout layout = model.layout();
        String cut = size == null
                ? ""
                : layout.columns() + " × " + layout.rows() + " tiles in " + (int) size.getWidth() + " × "
                        + (int) size.getHeight() + " pixels. ";
        int own = layout.pictures().size();
        summary.setText(
                cut + (own == 0 ? "" : DisplayText.count(own, "tile has its", "tiles have their") + " own image."));
    }

    @Override
    public SheetTool tool() {
        return this;
    }

    @Override
    public boolean usesSelection() {
        return false;
    }

    @Override
    public void paint(SheetPainter painter) {
        BoundingRect first = painter.layout().cell(0, 0);
        if (painter.layout().rows() == 0
                || Math.min(first.width(), first.height()) * painter.camera().zoom() >= MIN_NUMBERED_PIXELS) {
            for (int id : painter.layout().idsIn(painter.camera().visible(0))) {
                painter.badge(
                        Objects.requireNonNull(painter.layout().box(id)), Integer.toString(id), Color.WHITE, false);
            }
        }
    }

    @Override
    public void press(At at) {
        Image sheet = model.images.whole(model.data().locate(model.state().tileset().image));
        if (picking.isSelected()
                && sheet != null
                && at.x() >= 0
                && at.y() >= 0
                && at.x() < sheet.getWidth()
                && at.y() < sheet.getHeight()) {
            int color = sheet.getPixelReader().getArgb((int) at.x(), (int) at.y());
            if (color >>> 24 != 0) {
                picking.setSelected(false);
                setColorKey(TilesetState.hex(color));
            }
        }
    }

    @Override
    public boolean cancel() {
        boolean was = picking.isSelected();
        picking.setSelected(false);
        return was;
    }

    @Override
    public String advice() {
        return picking.isSelected()
                ? "Click the colour that is to be transparent."
                : "The lines follow the sizes as you type. Scroll to zoom, and drag with the right button to pan.";
    }

    @Override
    public Cursor cursor() {
        return picking.isSelected() ? Cursor.CROSSHAIR : Cursor.DEFAULT;
    }
}
