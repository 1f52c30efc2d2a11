package dev.espalier.editor.panels.fields;

import javafx.scene.Node;

/** The inside of a game's object that a field's value does not show. It is read only while it is open. */
public interface FieldExpansion {
    boolean canOpen();

    boolean isOpen();

    void setOpen(boolean open);

    /** What is shown below the field while it is open. */
    Node content();
}
