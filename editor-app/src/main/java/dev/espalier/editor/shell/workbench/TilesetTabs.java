package dev.espalier.editor.shell.workbench;

import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.panels.tiles.TileExample;
import dev.espalier.editor.panels.tileset.TilesetPanel;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.reflect.internal.values.HandleBits;
import javafx.application.Platform;
import javafx.scene.control.Tab;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Gives the tileset editor a tab in the centre when it is first asked for, and its controls one at the right. */
final class TilesetTabs implements TilesetService.Editor {
    private final PanelDock centre;
    private final PanelDock right;
    private final EditorDocument document;
    private final ViewportImageCache images;
    private @Nullable TilesetPanel panel;
    private @Nullable Tab sheet;
    private @Nullable Tab controls;
    private @Nullable Tab covered;
    private boolean framed;

    TilesetTabs(PanelDock centre, PanelDock right, EditorDocument document, ViewportImageCache images) {
        this.centre = centre;
        this.right = right;
        this.document = document;
        this.images = images;
        centre.node().getSelectionModel().selectedItemProperty().subscribe((before, now) -> follow(now));
    }

    /** A tileset from Tiled is a new scene, which shows what it is only once it has been read. */
    void openIfDocumentIsTileset(Viewport viewport) {
        if (TilesetService.isTilesetFile(document)) {
            edit(HandleBits.NONE, null);
        }
        viewport.beforeFrame(() -> {
            ViewportFrame frame = viewport.frame();
            if (!framed
                    && panel == null
                    && frame.tiling().tilesets().size() == 1
                    && frame.nodes().isEmpty()) {
                Platform.runLater(() -> edit(HandleBits.NONE, null));
            }
            framed = true;
        });
    }

    @Override
    public void edit(long entity, @Nullable TileExample example) {
        if (panel == null) {
            panel = new TilesetPanel(document.session(), images);
            if (TilesetService.isTilesetFile(document)) {
                // In a level, the layers list the problems of their tilesets.
                panel.onProblems(found -> document.noticed("tileset", found));
            }
            sheet = centre.add(1, "Tileset", Feather.GRID, panel);
        }
        centre.node().getSelectionModel().select(sheet);
        right.node().getSelectionModel().select(controls);
        panel.edit(entity, example);
        centre.focus();
    }

    /** The controls are of no use without the sheet, and the right dock has little room for tabs. */
    private void follow(Tab front) {
        if (panel != null && front.equals(sheet) && controls == null) {
            covered = right.node().getSelectionModel().getSelectedItem();
            controls = right.add(0, "Tileset", Feather.EDIT, panel.controls());
            right.node().getSelectionModel().select(controls);
        } else if (!front.equals(sheet) && controls != null) {
            if (controls.isSelected()) {
                right.node().getSelectionModel().select(covered);
            }
            controls.setContent(null);
            right.remove(controls);
            controls = null;
        }
    }
}
