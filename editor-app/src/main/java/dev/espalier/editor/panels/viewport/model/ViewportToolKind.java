package dev.espalier.editor.panels.viewport.model;

import org.kordamp.ikonli.feather.Feather;

/** The viewport's own tools. */
public enum ViewportToolKind {
    SELECT("Select and Reshape", "Q", Feather.MOUSE_POINTER),
    MOVE("Move", "W", Feather.MOVE),
    ROTATE("Rotate", "E", Feather.ROTATE_CW),
    SCALE("Scale", "R", Feather.MAXIMIZE_2),
    LINK("Link", "T", Feather.LINK);

    public final String title;
    public final String key;
    public final Feather icon;

    ViewportToolKind(String title, String key, Feather icon) {
        this.title = title;
        this.key = key;
        this.icon = icon;
    }
}
