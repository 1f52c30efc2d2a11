package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A cell of the asset browser, which shows a folder's heading or a row of tiles. */
final class AssetRowCell extends ListCell<AssetBrowserModel.Line> {
    static final double TILE_WIDTH = 62;
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final AssetBrowserPanel panel;
    private final HBox row = new HBox();
    private final Label heading = Widgets.label("", "folder");
    private final List<Tile> tiles = new ArrayList<>();

    AssetRowCell(AssetBrowserPanel panel) {
        this.panel = panel;
        setPrefWidth(0);
        // The list's own selection of rows is of no use here, and would lay the pressed row out again.
        row.addEventHandler(MouseEvent.MOUSE_PRESSED, MouseEvent::consume);
        row.addEventHandler(MouseEvent.MOUSE_DRAGGED, MouseEvent::consume);
        heading.setGraphic(new FontIcon(Feather.FOLDER));
        heading.setOnContextMenuRequested(
                request -> panel.showFolderMenu(getItem().folder(), request));
        AssetDragAndDrop.accept(
                this,
                file -> getItem() != null && !getItem().folder().equals(file.getParent()),
                (file, at) -> panel.moveInto(file, getItem().folder()));
    }

    @Override
    protected void updateItem(AssetBrowserModel.@Nullable Line line, boolean empty) {
        super.updateItem(line, empty);
        setGraphic(line == null ? null : line.files().isEmpty() ? heading : row);
        if (line != null) {
            String path = panel.model.pathOf(line.folder());
            heading.setText(path.isEmpty() ? String.valueOf(line.folder().getFileName()) : path);
            // A press makes the list lay its rows out again, and a drag needs the pressed tile to stay.
            if (!tiles.stream().map(tile -> tile.asset).toList().equals(line.files())) {
                tiles.clear();
                line.files().forEach(asset -> tiles.add(new Tile(asset)));
                row.getChildren().setAll(tiles);
            }
            paint();
        }
    }

    void paint() {
        if (!isEmpty()) {
            tiles.forEach(Tile::paint);
        }
    }

    private final class Tile extends Label {
        private final AssetFile asset;
        private final ImageView picture = new ImageView();
        private final FontIcon icon;

        Tile(AssetFile asset) {
            super(asset.title());
            this.asset = asset;
            icon = new FontIcon(
                    switch (asset.kind()) {
                        case SCENE -> Feather.BOX;
                        case TILESET -> Feather.GRID;
                        case IMAGE -> Feather.IMAGE;
                        case OTHER -> Feather.FILE;
                    });
            picture.setFitWidth(ThumbnailCache.SIZE);
            picture.setFitHeight(ThumbnailCache.SIZE);
            picture.setPreserveRatio(true);
            StackPane frame = Widgets.styled(new StackPane(icon, picture), "picture");
            frame.setMinSize(ThumbnailCache.SIZE, ThumbnailCache.SIZE);
            frame.setMaxSize(ThumbnailCache.SIZE, ThumbnailCache.SIZE);
            setGraphic(frame);
            setMinWidth(TILE_WIDTH);
            setMaxWidth(TILE_WIDTH);
            getStyleClass().add("asset");
            setAccessibleText(panel.model.pathOf(asset.file()));
            Widgets.tip(
                    this,
                    () -> getAccessibleText()
                            + (asset.kind().canBePlaced() ? "\nDrag it into the viewport, or press Enter" : ""));
            setOnMousePressed(press -> panel.choose(asset));
            setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 2) {
                    panel.open();
                }
            });
            AssetDragAndDrop.offer(this, asset.file(), () -> panel.thumbnails.of(asset));
        }

        void paint() {
            Optional<Image> image = panel.thumbnails.of(asset);
            picture.setImage(image.orElse(null));
            icon.setVisible(image.isEmpty());
            pseudoClassStateChanged(CHOSEN, panel.model.isChosen(asset));
        }
    }
}
