package dev.espalier.editor.panels.tiles;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The tile tools, which decide what the primary button does in the viewport. */
enum TileToolMode {
    SELECT("Select", "V", Feather.MOUSE_POINTER, "Choose a tile or a tool to paint."),
    BRUSH("Brush", "B", Feather.EDIT_2, "Drag to paint. Shift erases, Alt picks."),
    RECTANGLE("Rectangle", "U", Feather.SQUARE, "Drag out a rectangle. Shift erases."),
    LINE("Line", "N", Feather.MINUS, "Drag out a line. Shift erases."),
    FILL("Fill", "G", Feather.DROPLET, "Click an area of like cells. Shift erases."),
    ERASER("Eraser", "D", Feather.DELETE, "Drag to erase."),
    PICKER("Picker", "I", Feather.CROSSHAIR, "Click a cell, or drag over several.");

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
}
