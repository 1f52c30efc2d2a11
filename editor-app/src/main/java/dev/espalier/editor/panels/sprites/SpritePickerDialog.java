package dev.espalier.editor.panels.sprites;

import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames.Frame;
import dev.espalier.editor.panels.viewport.mapping.GdxAtlasFile;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** Asks for a part of a sheet or a region of an atlas, or for several as an animation. */
final class SpritePickerDialog extends Dialog<SpritePick> {
    static final List<String> ENDINGS = List.of(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".atlas");

    private static final ButtonType USE = new ButtonType("Use", ButtonBar.ButtonData.OK_DONE);
    private static final int MAX_FRAMES = 1_000;

    private final ViewportImageCache images;
    private final List<String> sources;
    private final ObjectProperty<@Nullable String> source = new SimpleObjectProperty<>();
    private final SpriteSheetView view = new SpriteSheetView(this::pointed);
    private final AtlasRegionChooser atlas = new AtlasRegionChooser(this::update);
    private final CheckBox cut = new CheckBox("Grid");
    private final TextField width = numberField("Cell width", 16);
    private final TextField height = numberField("Cell height", 16);
    private final TextField margin = numberField("Margin", 0);
    private final TextField spacing = numberField("Spacing", 0);
    private final HBox gridRow;
    private final CheckBox animate = new CheckBox("Animate, with");
    private final TextField millis = numberField("Milliseconds a frame", 120);
    private final Label status = Widgets.stretch(Widgets.label("", "muted"));
    private final Map<String, SheetRegions.Grid> knownGrids;

    /** The last click or drag on a sheet. */
    private BoundingRect pointed = BoundingRect.EMPTY;

    private BoundingRect freehand = BoundingRect.EMPTY;
    private @Nullable SpritePick pick;

    /**
     * All images are absolute URIs.
     *
     * @param knownGrids how the sheets of tilesets are cut
     * @param current what the sprite shows now
     */
    SpritePickerDialog(
            ViewportImageCache images,
            List<String> offered,
            Map<String, SheetRegions.Grid> knownGrids,
            @Nullable Sprite current) {
        this.images = images;
        this.knownGrids = new HashMap<>(knownGrids);
        sources = new ArrayList<>(offered);
        setTitle("Pick a sprite");
        setResizable(true);
        ComboBox<String> chooser = SearchableChoiceBox.of("Sheet or atlas", () -> sources, source);
        chooser.setConverter(Widgets.converter(SpritePickerDialog::titleOf));
        chooser.setPromptText("Choose a sheet or an atlas");
        gridRow = row(
                cut,
                width,
                Widgets.wholeLabel("×"),
                height,
                Widgets.wholeLabel("Margin"),
                margin,
                Widgets.wholeLabel("Spacing"),
                spacing);
        List.of(width, height, margin, spacing).forEach(it -> Widgets.enabledWhile(it, cut.selectedProperty()));
        Widgets.enabledWhile(millis, animate.selectedProperty());
        Stream.of(width, height, margin, spacing, millis)
                .forEach(it -> it.textProperty().subscribe(this::update));
        Stream.of(cut, animate).forEach(it -> {
            it.setMinWidth(Region.USE_PREF_SIZE);
            it.selectedProperty().subscribe(this::update);
        });
        BorderPane middle = new BorderPane(view, null, atlas.pane, null, null);
        VBox content =
                Widgets.column(middle, row(Widgets.stretch(chooser), Widgets.button("Browse…", this::browse)), gridRow);
        content.getChildren()
                .add(row(
                        animate,
                        millis,
                        Widgets.wholeLabel("ms a frame"),
                        new Separator(Orientation.VERTICAL),
                        status));
        content.setSpacing(8);
        content.setPrefSize(760, 540);
        StackPane.setMargin(content, new Insets(6, 12, 0, 24));
        getDialogPane().setContent(new StackPane(content));
        getDialogPane().getButtonTypes().addAll(USE, ButtonType.CANCEL);
        setResultConverter(button -> USE.equals(button) ? pick : null);
        source.subscribe((before, now) -> open());
        Runnable stopListening = images.onLoaded(this::update);
        setOnHidden(event -> stopListening.run());
        start(current);
    }

    private static TextField numberField(String name, int value) {
        TextField field = Widgets.textField(name, "");
        field.setText(String.valueOf(value));
        field.setPrefColumnCount(3);
        return field;
    }

    private static HBox row(Node... parts) {
        HBox row = new HBox(6, parts);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** Its folder and its name. */
    private static String titleOf(String uri) {
        return LocalFileReader.isEmbedded(uri)
                ? "An embedded image"
                : uri.substring(uri.lastIndexOf('/', uri.lastIndexOf('/') - 1) + 1)
                        .replace("%20", " ");
    }

    /** A sprite that lies where a cell of its own size would is taken to come from such a grid. */
    private void start(@Nullable Sprite it) {
        if (it == null || it.image.isEmpty()) {
            source.set(sources.size() == 1 ? sources.get(0) : null);
            update();
            return;
        }
        if (it.sourceWidth > 0
                && it.sourceHeight > 0
                && it.sourceX % it.sourceWidth == 0
                && it.sourceY % it.sourceHeight == 0) {
            knownGrids.putIfAbsent(it.image, new SheetRegions.Grid(it.sourceWidth, it.sourceHeight, 0, 0));
        }
        if (!sources.contains(it.image)) {
            sources.add(0, it.image);
        }
        source.set(it.image);
        if (it.sourceWidth > 0 && it.sourceHeight > 0) {
            freehand = BoundingRect.sized(it.sourceX, it.sourceY, it.sourceWidth, it.sourceHeight);
            pointed = freehand.grown(-0.25);
        }
        update();
    }

    private void browse() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a sheet or an atlas");
        chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(
                        "Images and atlases",
                        ENDINGS.stream().map(it -> "*" + it).toList()));
        File file = chooser.showOpenDialog(getDialogPane().getScene().getWindow());
        if (file != null) {
            sources.add(file.toURI().toString());
            source.set(file.toURI().toString());
        }
    }

    private void open() {
        String uri = Objects.requireNonNullElse(source.get(), "");
        pointed = BoundingRect.EMPTY;
        freehand = BoundingRect.EMPTY;
        atlas.open(uri);
        SheetRegions.Grid grid = knownGrids.get(uri);
        cut.setSelected(grid != null);
        if (grid != null) {
            Map.of(width, grid.width(), height, grid.height(), margin, grid.margin(), spacing, grid.spacing())
                    .forEach((field, number) -> field.setText(number.toString()));
        }
        update();
    }

    private String shownImage() {
        return atlas.isOpen() ? atlas.page() : Objects.requireNonNullElse(source.get(), "");
    }

    private void pointed(BoundingRect box, boolean dragged) {
        Image sheet = images.whole(shownImage());
        if (atlas.isOpen()) {
            atlas.chooseAt(box);
        } else if (sheet != null) {
            pointed = box;
            freehand = dragged
                    ? new BoundingRect(
                                    Math.floor(box.left()),
                                    Math.floor(box.top()),
                                    Math.floor(box.right()) + 1,
                                    Math.floor(box.bottom()) + 1)
                            .intersection(BoundingRect.of(sheet))
                    : cut.isSelected()
                            ? BoundingRect.EMPTY
                            : SheetRegions.patchAt(sheet, (int) Math.floor(box.left()), (int) Math.floor(box.top()));
            update();
        }
    }

    private static int number(TextField field, int least) {
        String text = field.getText().strip();
        if (!text.matches("\\d{1,6}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException(
                    field.getAccessibleText() + " must be a whole number from " + least + ".");
        }
        return Integer.parseInt(text);
    }

    private void update() {
        Image sheet = images.whole(shownImage());
        Widgets.present(atlas.pane, atlas.isOpen());
        Widgets.present(gridRow, !atlas.isOpen());
        animate.setDisable(!atlas.isOpen() && !cut.isSelected());
        pick = null;
        view.show(sheet, part -> List.of(), List.of());
        try {
            if (sheet == null) {
                String problem =
                        shownImage().isEmpty() ? atlas.problem() : images.problem(shownImage(), BoundingRect.at(0, 0));
                throw new IllegalArgumentException(Objects.toString(problem, ""));
            }
            pick = atlas.isOpen() ? fromAtlas(sheet) : fromSheet(sheet);
            Frame first = pick.frames().get(0);
            status.setText(first.sourceWidth() + " × " + first.sourceHeight() + " at " + first.sourceX() + ", "
                    + first.sourceY()
                    + (pick.frames().size() > 1 ? ", in " + pick.frames().size() + " frames" : ""));
        } catch (IllegalArgumentException unfinished) {
            status.setText(unfinished.getMessage());
        }
        getDialogPane().lookupButton(USE).setDisable(pick == null);
    }

    private SpritePick fromSheet(Image sheet) {
        SheetRegions.Grid grid = cut.isSelected()
                ? new SheetRegions.Grid(number(width, 2), number(height, 2), number(margin, 0), number(spacing, 0))
                : null;
        List<BoundingRect> parts = grid != null
                ? SheetRegions.cells(grid, pointed, sheet)
                : freehand.isEmpty() ? List.of() : List.of(freehand);
        boolean animated = grid != null && animate.isSelected();
        List<BoundingRect> boxes = (animated && parts.size() <= MAX_FRAMES) || parts.isEmpty()
                ? parts
                : List.of(parts.get(0).union(parts.get(parts.size() - 1)));
        view.show(sheet, part -> grid == null ? List.of() : SheetRegions.cells(grid, part, sheet), boxes);
        if (boxes.isEmpty() || (animated && parts.size() > MAX_FRAMES)) {
            throw new IllegalArgumentException(
                    !boxes.isEmpty()
                            ? "An animation has at most 1,000 frames."
                            : grid == null
                                    ? "Click a picture, or drag out a rectangle."
                                    : "Click a cell, or drag over several.");
        }
        int length = animated ? number(millis, 1) : 0;
        return new SpritePick(
                boxes.stream()
                        .map(box -> SpritePick.frame(shownImage(), box, length))
                        .toList(),
                null);
    }

    private SpritePick fromAtlas(Image page) {
        GdxAtlasFile.Region chosen = atlas.chosen();
        List<GdxAtlasFile.Region> regions = animate.isSelected() ? atlas.frames() : List.of(chosen);
        List<GdxAtlasFile.Region> onPage = atlas.onPage();
        view.show(
                page,
                part -> onPage.stream().map(AtlasRegionChooser::boxOf).toList(),
                regions.stream()
                        .filter(onPage::contains)
                        .map(AtlasRegionChooser::boxOf)
                        .toList());
        if (regions.stream().anyMatch(it -> it.degrees() != 0)) {
            throw new IllegalArgumentException(
                    "A sprite cannot show a rotated region. Pack the atlas without rotation.");
        }
        int length = animate.isSelected() ? number(millis, 1) : 0;
        List<Integer> splits = chosen.splits();
        return new SpritePick(
                regions.stream()
                        .map(it -> SpritePick.frame(atlas.pageOf(it), AtlasRegionChooser.boxOf(it), length))
                        .toList(),
                splits.isEmpty() ? null : new NineSlice(splits.get(0), splits.get(2), splits.get(1), splits.get(3)));
    }
}
