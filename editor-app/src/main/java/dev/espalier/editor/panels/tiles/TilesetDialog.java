package dev.espalier.editor.panels.tiles;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.widgets.FormGrid;
import dev.espalier.editor.ui.widgets.FormValidation;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Dimension2D;
import javafx.geometry.Insets;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** Asks for a sheet and how to cut it, or for several images that are a tile each. */
public final class TilesetDialog extends Dialog<TilesetDialog.Answer> {
    static final List<String> IMAGE_ENDINGS = List.of(".png", ".jpg", ".jpeg", ".gif", ".bmp");

    private static final ButtonType CREATE = new ButtonType("Create", ButtonBar.ButtonData.OK_DONE);

    /** The tileset's images are absolute URIs. The folder is for its file; null keeps it in the scene. */
    record Answer(String name, Tileset tileset, @Nullable Path folder) {}

    private record Source(String title, List<Path> files) {
        @Override
        public String toString() {
            return title;
        }
    }

    private final ViewportImageCache images;
    private final SlicePreview preview = new SlicePreview();
    private final FormGrid form = new FormGrid();
    private final List<Source> sources = new ArrayList<>();
    private final ObjectProperty<@Nullable Source> source = new SimpleObjectProperty<>();
    private final TextField name = new TextField();
    private final TextField width = new TextField("16");
    private final TextField height = new TextField("16");
    private final TextField margin = new TextField("0");
    private final TextField spacing = new TextField("0");
    private final CheckBox asFile = new CheckBox("Save beside the image, for other scenes to use");
    private final Label status = Widgets.note("", 330);
    private final Label problem = Widgets.styled(Widgets.note("", 330), Styles.DANGER);
    private final FormValidation validation = new FormValidation(problem);
    private @Nullable Answer answer;

    TilesetDialog(ViewportImageCache images, @Nullable Path folder, List<Path> offered) {
        this.images = images;
        setTitle("New tileset");
        offered.forEach(file ->
                sources.add(new Source((folder == null ? file : folder.relativize(file)).toString(), List.of(file))));
        ComboBox<Source> image = SearchableChoiceBox.of("Image", () -> sources, source);
        image.setPromptText("Choose an image");
        image.setPrefWidth(240);
        source.subscribe((before, now) -> {
            name.setText(
                    now == null || now.files.size() > 1
                            ? "Tileset"
                            : String.valueOf(now.files.get(0).getFileName()).replaceAll("\\.\\w+$", ""));
            check();
        });
        form.row("Image", new HBox(6, image, Widgets.button("Browse…", () -> browse(folder))));
        row("Name", name, () -> {
            if (source.get() != null && name.getText().isBlank()) {
                throw new IllegalArgumentException("Give the tileset a name.");
            }
        });
        row("Tile width", width, () -> number(width, 1));
        row("Tile height", height, () -> number(height, 1));
        row("Margin", margin, () -> number(margin, 0));
        row("Spacing", spacing, () -> number(spacing, 0));
        asFile.setSelected(true);
        asFile.selectedProperty().subscribe(this::check);
        form.add(asFile, 1, form.getRowCount());
        VBox messages = new VBox(problem, status);
        messages.setMinHeight(44);
        form.add(messages, 1, form.getRowCount());
        form.setMinWidth(Region.USE_PREF_SIZE);
        // The theme limits the width of a dialog.
        getDialogPane().setStyle("-fx-max-width: 800");
        HBox content = new HBox(16, form, preview);
        getDialogPane().setContent(new StackPane(content));
        StackPane.setMargin(content, new Insets(6, 16, 0, 16));
        getDialogPane().getButtonTypes().addAll(CREATE, ButtonType.CANCEL);
        setResultConverter(button -> CREATE.equals(button) ? answer : null);
        Runnable stopListening = images.onLoaded(this::check);
        setOnShown(event -> Platform.runLater(image::requestFocus));
        setOnHidden(event -> stopListening.run());
        if (sources.size() == 1) {
            source.set(sources.get(0));
        }
        check();
    }

    private void row(String title, TextField field, Runnable fieldCheck) {
        validation.check(form.row(title, Widgets.named(field, title)), fieldCheck);
        field.textProperty().subscribe(this::check);
    }

    public static FileChooser.ExtensionFilter imageFilter() {
        return new FileChooser.ExtensionFilter(
                "Images", IMAGE_ENDINGS.stream().map(it -> "*" + it).toList());
    }

    private void browse(@Nullable Path folder) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a sheet, or several images of one tile each");
        chooser.getExtensionFilters().add(imageFilter());
        chooser.setInitialDirectory(folder == null || sources.isEmpty() ? null : folder.toFile());
        List<File> files =
                chooser.showOpenMultipleDialog(getDialogPane().getScene().getWindow());
        if (files != null && !files.isEmpty()) {
            Source chosen = new Source(
                    files.size() == 1 ? files.get(0).getName() : files.size() + " images",
                    files.stream().map(File::toPath).toList());
            sources.add(chosen);
            source.setValue(chosen);
        }
    }

    private void check() {
        List<Path> files = source.getValue() == null ? List.of() : source.getValue().files;
        List.<Control>of(width, height, margin, spacing).forEach(field -> field.setDisable(files.size() > 1));
        answer = null;
        status.setText("");
        try {
            if (validation.isValid()) {
                answer = new Answer(
                        name.getText().strip(),
                        tileset(files),
                        asFile.isSelected() ? files.get(0).getParent() : null);
            }
        } catch (IllegalArgumentException unfinished) {
            status.setText(unfinished.getMessage());
        }
        preview.show(answer == null ? null : answer.tileset(), images);
        getDialogPane().lookupButton(CREATE).setDisable(answer == null);
    }

    private Tileset tileset(List<Path> files) {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("Choose a sheet, or browse for several images of one tile each.");
        }
        Tileset tileset = new Tileset();
        if (files.size() > 1) {
            files.forEach(file -> images.size(file.toUri().toString()));
            for (Path file : files) {
                Dimension2D size = size(file);
                tileset.pictures.add(new Tileset.Picture(
                        tileset.pictures.size(), file.toUri().toString(), 0, 0, (int) size.getWidth(), (int)
                                size.getHeight()));
            }
            status.setText(files.size() + " tiles, each the size of its image.");
            return tileset;
        }
        Dimension2D size = size(files.get(0));
        tileset.image = files.get(0).toUri().toString();
        tileset.tileWidth = number(width, 1);
        tileset.tileHeight = number(height, 1);
        tileset.margin = number(margin, 0);
        tileset.spacing = number(spacing, 0);
        tileset.columns =
                TilesetPictures.fitting((int) size.getWidth(), tileset.tileWidth, tileset.margin, tileset.spacing);
        int rows = TilesetPictures.fitting((int) size.getHeight(), tileset.tileHeight, tileset.margin, tileset.spacing);
        String pixels = (int) size.getWidth() + " × " + (int) size.getHeight() + " pixels";
        if (tileset.columns * rows == 0) {
            throw new IllegalArgumentException("No such tile fits in " + pixels + ".");
        }
        status.setText(tileset.columns + " × " + rows + " tiles in " + pixels + ".");
        return tileset;
    }

    private Dimension2D size(Path file) {
        String uri = file.toUri().toString();
        Dimension2D size = images.size(uri);
        if (size == null) {
            throw new IllegalArgumentException(
                    Objects.requireNonNullElse(images.problem(uri, BoundingRect.at(0, 0)), "Reading the image…"));
        }
        return size;
    }

    private static int number(TextField field, int least) {
        String text = field.getText().strip();
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException(
                    field.getAccessibleText() + " is a whole number of pixels, from " + least + ".");
        }
        return Integer.parseInt(text);
    }
}
