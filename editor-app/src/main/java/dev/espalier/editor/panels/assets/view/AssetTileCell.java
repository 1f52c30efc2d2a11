package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.image.ImageView;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.GridCell;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A cell of the asset browser, which shows a file or a folder. A file that is dropped on it moves to its folder. */
final class AssetTileCell extends GridCell<AssetBrowserModel.Tile> {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass FOLDER = PseudoClass.getPseudoClass("folder");

    private final AssetBrowserPanel panel;
    private final ImageView picture = new ImageView();
    private final FontIcon icon = new FontIcon(Feather.FILE);
    private final FontIcon folderIcon = new FontIcon(Feather.FOLDER);
    private final StackPane frame = Widgets.styled(new StackPane(icon, picture), "picture");

    AssetTileCell(AssetBrowserPanel panel) {
        this.panel = panel;
        getStyleClass().add("asset");
        picture.setFitWidth(ThumbnailCache.SIZE);
        picture.setFitHeight(ThumbnailCache.SIZE);
        picture.setPreserveRatio(true);
        frame.setMinSize(ThumbnailCache.SIZE, ThumbnailCache.SIZE);
        frame.setMaxSize(ThumbnailCache.SIZE, ThumbnailCache.SIZE);
        Widgets.tip(
                this,
                () -> getAccessibleText()
                        + (asset().filter(it -> it.kind().canBePlaced()).isPresent()
                                ? "\nDrag it into the viewport, or press Enter"
                                : ""));
        setOnMousePressed(press -> asset().ifPresent(panel::choose));
        setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 2 && asset().isPresent()) {
                panel.open();
            }
        });
        setOnContextMenuRequested(request -> {
            if (getItem() != null && asset().isEmpty()) {
                panel.showFolderMenu(getItem().folder(), request);
            }
        });
        AssetDragAndDrop.offer(this, () -> asset().map(AssetFile::file), () -> Optional.ofNullable(picture.getImage()));
        AssetDragAndDrop.accept(
                this,
                file -> getItem() != null && !getItem().folder().equals(file.getParent()),
                (file, at) -> panel.moveInto(file, getItem().folder()));
    }

    private Optional<AssetFile> asset() {
        return Optional.ofNullable(getItem()).map(AssetBrowserModel.Tile::asset);
    }

    @Override
    protected void updateItem(AssetBrowserModel.@Nullable Tile tile, boolean empty) {
        super.updateItem(tile, empty);
        if (tile != null) {
            AssetFile asset = tile.asset();
            String path = panel.model.pathOf(asset == null ? tile.folder() : asset.file());
            setAccessibleText(path.isEmpty() ? String.valueOf(tile.folder().getFileName()) : path);
            setText(asset == null ? getAccessibleText() : asset.title());
            setGraphic(asset == null ? folderIcon : frame);
            pseudoClassStateChanged(FOLDER, asset == null);
            paint();
        }
    }

    void paint() {
        pseudoClassStateChanged(CHOSEN, asset().filter(panel.model::isChosen).isPresent());
        asset().ifPresent(asset -> {
            picture.setImage(panel.thumbnails.of(asset).orElse(null));
            icon.setVisible(picture.getImage() == null);
            Widgets.setIcon(
                    icon,
                    switch (asset.kind()) {
                        case SCENE -> Feather.BOX;
                        case TILESET -> Feather.GRID;
                        case IMAGE -> Feather.IMAGE;
                        case OTHER -> Feather.FILE;
                    });
        });
    }
}
