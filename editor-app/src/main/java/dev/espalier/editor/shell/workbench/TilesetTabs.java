package dev.espalier.editor.shell.workbench;

import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.panels.tiles.TileExample;
import dev.espalier.editor.panels.tileset.TilesetPanel;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.shell.docking.DockArea;
import dev.espalier.editor.shell.docking.DockedPanel;
import dev.espalier.editor.shell.docking.PanelHome;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Gives the tileset editor a tab beside the viewport when it is first asked for, and its controls one of their own. */
final class TilesetTabs implements TilesetService.Editor {
    private final DockArea docks;
    private final DockedPanel viewportTab;
    private final EditorDocument document;
    private final ViewportImageCache images;
    private @Nullable TilesetPanel panel;
    private @Nullable DockedPanel sheet;
    private @Nullable DockedPanel controls;
    private List<String> covered = List.of();
    private boolean framed;

    TilesetTabs(DockArea docks, DockedPanel viewportTab, EditorDocument document, ViewportImageCache images) {
        this.docks = docks;
        this.viewportTab = viewportTab;
        this.document = document;
        this.images = images;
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
        if (panel == null || sheet == null) {
            TilesetPanel made = new TilesetPanel(document.session(), images);
            if (TilesetService.isTilesetFile(document)) {
                // In a level, the layers list the problems of their tilesets.
                made.onProblems(found -> document.noticed("tileset", found));
            }
            panel = made;
            sheet = docks.addAfter(viewportTab, "Tileset", Feather.GRID, made);
            sheet.front().subscribe(front -> follow(made, front));
        }
        sheet.raise();
        if (controls != null) {
            controls.raise();
        }
        panel.edit(entity, example);
        sheet.show();
    }

    /** The controls are of no use without the sheet, nor are the palettes with it, and a side dock has little room. */
    private void follow(TilesetPanel editor, boolean front) {
        DockedPanel before = controls;
        if (front && before == null) {
            covered = Stream.of(PanelHome.INSPECTOR, PanelHome.PALETTE)
                    .flatMap(home -> docks.inFront(home).stream())
                    .map(DockedPanel::title)
                    .toList();
            controls = docks.add("Tileset Controls", Feather.EDIT, editor.controls(), PanelHome.INSPECTOR)
                    .labelled("Tileset");
            controls.raise();
            docks.setAside(PanelHome.PALETTE, true);
        } else if (!front && before != null) {
            controls = null;
            boolean untouched = before.front().getValue();
            docks.setAside(PanelHome.PALETTE, false);
            if (untouched) {
                docks.selectTitles(covered);
            }
            before.remove();
        }
    }
}
