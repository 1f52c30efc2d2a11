package dev.espalier.editor.document.session;

import java.util.List;
import javafx.scene.Node;

/** A part of a tab, made from a {@link WorldSession}. The shell places it and puts its commands in the menus. */
public interface EditorPanel extends AutoCloseable {
    Node node();

    /** Tells the panel whether it is on screen. It starts hidden, and follows the world only while it is shown. */
    void setShown(boolean shown);

    default List<EditorCommand> commands() {
        return List.of();
    }

    @Override
    default void close() {
        setShown(false);
    }
}
