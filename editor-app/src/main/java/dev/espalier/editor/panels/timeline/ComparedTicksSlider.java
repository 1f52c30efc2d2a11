package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.OptionalLong;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.controlsfx.control.RangeSlider;

/** The two ticks that the diff compares. The left thumb is the tick to compare with, and the right one is on show. */
final class ComparedTicksSlider extends RangeSlider {
    private final TimelineModel timeline;
    private final TimelineChangesModel changes;
    private boolean updating;

    ComparedTicksSlider(TimelineModel timeline, TimelineChangesModel changes) {
        this.timeline = timeline;
        this.changes = changes;
        setId("timeline-range");
        setBlockIncrement(1);
        Widgets.enabledWhile(Widgets.described(this, "From and to which tick to compare"), timeline.hasTicks);
        List.of(timeline.state, timeline.position, changes.since, timeline.session.info())
                .forEach(source -> source.subscribe(now -> update()));
        lowValueProperty().subscribe((before, now) -> moved());
        highValueProperty().subscribe((before, now) -> moved());
        addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    }

    private void update() {
        if (updating || isLowValueChanging() || isHighValueChanging()) {
            return;
        }
        RecordingStatus state = timeline.state.get();
        long shown = timeline.position.get().orElse(timeline.presentTick());
        long other = changes.since.get().orElse(shown - 1);
        updating = true;
        setMax((double) Math.max(state.last(), state.first() + 1));
        setMin((double) state.first());
        // Neither thumb can pass the other.
        setLowValue(getMin());
        setHighValue((double) Math.max(shown, other));
        setLowValue((double) Math.min(shown, other));
        updating = false;
    }

    /** Where the thumbs overlap, the one with more room to move takes the press. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        Node low = lookup(".low-thumb");
        if (low != null) {
            low.setViewOrder(getLowValue() > (getMin() + getMax()) / 2 ? -1 : 0);
        }
    }

    private void moved() {
        if (!updating) {
            updating = true;
            changes.since.set(OptionalLong.of(Math.round(getLowValue())));
            timeline.seek(Math.round(getHighValue()));
            updating = false;
        }
    }

    /** The skin swallows every key, and its Tab stops at nodes that take no input. */
    private void pressed(KeyEvent key) {
        if (key.getCode() == KeyCode.TAB) {
            if (lookup(key.isShiftDown() ? ".low-thumb" : ".high-thumb").isFocused()) {
                FocusTraversal.leave(this, key.isShiftDown());
                key.consume();
            }
        } else if (key.getCode() != KeyCode.LEFT && key.getCode() != KeyCode.RIGHT) {
            FocusTraversal.passUp(this, key);
        }
    }
}
