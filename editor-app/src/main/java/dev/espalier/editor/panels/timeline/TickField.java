package dev.espalier.editor.panels.timeline;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.control.Tooltip;

/** A box for a tick's number, which may be empty. Enter, or leaving it, passes on what was typed. */
final class TickField extends TextField {
    private final ObservableValue<OptionalLong> tick;
    private final Consumer<OptionalLong> typed;

    TickField(String name, String prompt, ObservableValue<OptionalLong> tick, Consumer<OptionalLong> typed) {
        this.tick = tick;
        this.typed = typed;
        setAccessibleText(name);
        setTooltip(new Tooltip(name));
        setPromptText(prompt);
        getStyleClass().add("tick-field");
        setTextFormatter(
                new TextFormatter<>(change -> change.getControlNewText().matches("[0-9, ]{0,15}") ? change : null));
        setOnAction(event -> commit());
        focusedProperty().addListener((focused, before, now) -> {
            if (!now) {
                commit();
            }
        });
        tick.subscribe(now -> show());
    }

    private void commit() {
        String digits = getText().replaceAll("[, ]", "");
        OptionalLong now = digits.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(digits));
        if (!now.equals(tick.getValue())) {
            typed.accept(now);
        }
        show();
    }

    private void show() {
        OptionalLong now = tick.getValue();
        setText(now.isEmpty() ? "" : String.format(Locale.ROOT, "%,d", now.getAsLong()));
    }
}
