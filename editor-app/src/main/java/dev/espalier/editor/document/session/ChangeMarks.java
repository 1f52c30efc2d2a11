package dev.espalier.editor.document.session;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The outlines by which a tab's viewport shows a comparison and the conflicts. Use it on the UI thread. */
public final class ChangeMarks {
    /** What an outline says about its place. */
    public enum Meaning {
        ADDED,
        CHANGED,
        CONFLICT,
        /** Where the other version has something that this one lacks, or has elsewhere. */
        OTHER_VERSION
    }

    /**
     * One outline.
     *
     * @param corners the x and then the y coordinates in the world; all the same for an entity with no extent
     */
    @SuppressWarnings("ArrayRecordComponent") // Only drawn.
    public record Mark(Meaning meaning, double[][] corners) {}

    public final ObjectProperty<List<Mark>> compared = new SimpleObjectProperty<>(List.of());
    public final ObjectProperty<List<Mark>> conflicts = new SimpleObjectProperty<>(List.of());
}
