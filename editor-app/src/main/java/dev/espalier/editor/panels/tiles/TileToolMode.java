package dev.espalier.editor.panels.tiles;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The tile tools, which decide what the primary button does in the viewport. */
enum TileToolMode {
    SELECT("Stop Painting", "V", Feather.MOUSE_POINTER, "Choose a tile or a tool to paint."),
    BRUSH("Brush", "B", Feather.EDIT_2, "Drag to paint. Shift erases, Alt picks."),
    RECTANGLE("Rectangle", "U", Feather.SQUARE, "Drag out a rectangle. Shift erases."),
    LINE("Line", "N", Feather.MINUS, "Drag out a line. Shift erases."),
    FILL("Fill", "G", Feather.DROPLET, "Click an area of like cells. Shift erases."),
    REPLACE(
            "Replace All",
            "Shift+G",
            Feather.REPEAT,
            "Click a tile to replace it everywhere in the layer. Shift erases."),
    ERASER("Eraser", "D", Feather.DELETE, "Drag to erase."),
    PICKER("Picker", "I", Feather.CROSSHAIR, "Click a cell, or drag over several."),
    BOX("Select a Box", "M", Feather.CROP, "Drag out a box." + TileToolMode.SELECTING),
    WAND("Select an Area", "K", Feather.ZAP, "Click an area of like cells." + TileToolMode.SELECTING),
    SAME_TILE(
            "Select the Same Tile",
            "J",
            Feather.COLUMNS,
            "Click a tile to select all like it." + TileToolMode.SELECTING);

    private static final String SELECTING =
            " Shift adds, Ctrl or ⌘ subtracts. Drag the selection to move it, with Alt to copy it.";

    final String title;
    final String key;
    final String advice;

    @SuppressWarnings("ImmutableEnumChecker") // Each is an enum constant.
    final Ikon icon;

    TileToolMode(String title, String key, Ikon icon, String advice) {
        this.title = title;
        this.key = key;
        this.icon = icon;
        this.advice = advice;
    }

    boolean selects() {
        return this == BOX || this == WAND || this == SAME_TILE;
    }

    /** Whether it puts the stamp down. */
    boolean usesStamp() {
        return this != SELECT && this != ERASER && this != PICKER && !selects();
    }
}
