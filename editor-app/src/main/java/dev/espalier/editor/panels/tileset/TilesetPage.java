package dev.espalier.editor.panels.tileset;

import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/** One side of a tileset in the editor: its controls, what it draws on the sheet, and its tool. */
interface TilesetPage {
    String title();

    Ikon icon();

    Node controls();

    /** Brings the controls up to date with the model. */
    void refresh();

    SheetTool tool();

    /** Draws its data over the sheet, under the selection and the tool. */
    void paint(SheetPainter painter);

    /** Whether it works on the selected tiles. */
    default boolean usesSelection() {
        return true;
    }

    default void setShown(boolean shown) {}
}
