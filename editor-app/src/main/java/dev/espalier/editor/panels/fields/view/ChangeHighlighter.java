package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.ChangeHighlight;
import dev.espalier.editor.panels.fields.FieldModel;
import java.util.HashSet;
import java.util.Set;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.layout.Region;
import javafx.util.Duration;

/** Fades a panel's change highlights with one slow timer. Only opacity changes, which needs no CSS or layout pass. */
public final class ChangeHighlighter {
    private final Set<Mark> lit = new HashSet<>();
    private final Timeline clock = new Timeline(new KeyFrame(Duration.millis(60), event -> fade()));

    public ChangeHighlighter() {
        clock.setCycleCount(Animation.INDEFINITE);
    }

    public void clear() {
        lit.forEach(mark -> mark.setOpacity(0));
        lit.clear();
        clock.stop();
    }

    private void fade() {
        long now = now();
        lit.forEach(mark -> mark.setOpacity(mark.glow.level(now)));
        lit.removeIf(mark -> mark.getOpacity() == 0);
        if (lit.isEmpty()) {
            clock.stop();
        }
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** The tint behind one field. */
    final class Mark extends Region {
        private final ChangeHighlight glow = new ChangeHighlight();
        private final FieldModel field;
        private int seen;

        Mark(FieldModel field) {
            this.field = field;
            seen = field.changes();
            getStyleClass().add("flash");
            setOpacity(0);
            setMouseTransparent(true);
        }

        /** A field whose children are on screen does not flash, since they do. */
        void refresh() {
            if (seen != field.changes() && field.children().shown().isEmpty()) {
                glow.changed(now());
                setOpacity(glow.level(now()));
                lit.add(this);
                clock.play();
            }
            seen = field.changes();
        }
    }
}
