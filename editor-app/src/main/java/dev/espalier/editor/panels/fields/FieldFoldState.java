package dev.espalier.editor.panels.fields;

import java.util.HashMap;
import java.util.Map;

/** Remembers by name which components and nested fields the user has opened or closed, across all entities. */
public final class FieldFoldState {
    private final Map<String, Boolean> open = new HashMap<>();

    public boolean isOpen(String name, boolean byDefault) {
        return open.getOrDefault(name, byDefault);
    }

    public void setOpen(String name, boolean isOpen) {
        open.put(name, isOpen);
    }
}
