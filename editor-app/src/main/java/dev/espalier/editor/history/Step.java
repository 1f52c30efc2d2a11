package dev.espalier.editor.history;

import dev.espalier.ecs.patch.Edit;
import java.util.List;

/** One entry of a history. Steps are equal only to themselves. */
public final class Step {
    private final String label;

    /** Undoes the step while it is done, and redoes it while it is undone. */
    List<Edit> flip;

    Step(String label, List<Edit> flip) {
        this.label = label;
        this.flip = flip;
    }

    public String label() {
        return label;
    }

    @Override
    public String toString() {
        return label;
    }
}
