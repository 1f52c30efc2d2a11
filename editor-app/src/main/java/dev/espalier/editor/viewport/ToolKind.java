package dev.espalier.editor.viewport;

import org.kordamp.ikonli.feather.Feather;

/** The viewport's own tools. */
enum ToolKind {
    SELECT("Select and Reshape", "Q", Feather.MOUSE_POINTER),
    MOVE("Move", "W", Feather.MOVE),
    ROTATE("Rotate", "E", Feather.ROTATE_CW),
    SCALE("Scale", "R", Feather.MAXIMIZE_2),
    LINK("Link", "T", Feather.LINK);

    final String title;
    final String key;
    final Feather icon;

    ToolKind(String title, String key, Feather icon) {
        this.title = title;
        this.key = key;
        this.icon = icon;
    }
}
