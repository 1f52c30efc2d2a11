package dev.espalier.editor.panels.rules;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.widgets.FormGrid;
import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Makes controls that show and change a rule, a group or a layer's settings, and keeps them up to date.
 *
 * @param <T> what is being edited
 */
final class RuleForm<T> {
    final FormGrid grid = Widgets.styled(new FormGrid(), "rule-form");

    /** Takes a control's name and what it changes, and makes that a step of the history. */
    private final BiConsumer<String, Consumer<T>> editor;

    private final List<Consumer<T>> refreshers = new ArrayList<>();
    private boolean showing;

    RuleForm(BiConsumer<String, Consumer<T>> editor) {
        this.editor = editor;
    }

    void show(T subject) {
        showing = true;
        refreshers.forEach(it -> it.accept(subject));
        showing = false;
    }

    void onShow(Consumer<T> refresher) {
        refreshers.add(refresher);
    }

    HBox row(String caption, Node... controls) {
        return grid.row(caption, Widgets.row("rule-controls", controls));
    }

    CheckBox flag(String text, String help, Predicate<T> getter, BiConsumer<T, Boolean> setter) {
        CheckBox box = new CheckBox(text);
        box.setMinWidth(Region.USE_PREF_SIZE);
        box.setOnAction(event -> editor.accept(text, it -> setter.accept(it, box.isSelected())));
        onShow(it -> box.setSelected(getter.test(it)));
        return Widgets.tip(box, () -> help);
    }

    <V> ChoiceBox<V> choice(
            String name,
            Function<T, List<V>> choices,
            Function<V, String> words,
            Function<T, V> getter,
            BiConsumer<T, V> setter) {
        ChoiceBox<V> box = Widgets.stretch(Widgets.named(new ChoiceBox<>(), name));
        box.setConverter(Widgets.converter(words));
        box.valueProperty().subscribe((before, now) -> {
            if (!showing && now != null) {
                editor.accept(name, it -> setter.accept(it, now));
            }
        });
        onShow(it -> {
            if (!box.getItems().equals(choices.apply(it))) {
                box.getItems().setAll(choices.apply(it));
            }
            box.setValue(getter.apply(it));
        });
        return box;
    }

    /**
     * A box that is confirmed by Enter or by leaving it. The parser throws {@link IllegalArgumentException} to say what
     * is wrong, and the text then stays, marked, until it is mended or Escape is pressed.
     */
    <V> TextField text(String name, Function<T, String> getter, Function<String, V> parser, BiConsumer<T, V> setter) {
        TextField box = Widgets.stretch(Widgets.textField(name, ""));
        String[] stored = {""};
        Runnable revert = () -> {
            box.setText(stored[0]);
            mark(box, name, null);
        };
        Runnable confirm = () -> {
            try {
                if (!box.getText().equals(stored[0])) {
                    V value = parser.apply(box.getText().strip());
                    revert.run();
                    editor.accept(name, it -> setter.accept(it, value));
                }
            } catch (IllegalArgumentException wrong) {
                mark(box, name, wrong.getMessage());
            }
        };
        box.setOnAction(event -> confirm.run());
        box.focusedProperty().subscribe((before, focused) -> {
            if (!focused) {
                confirm.run();
                revert.run();
            }
        });
        Widgets.onKey(box, Set.of(KeyCode.ESCAPE), revert);
        onShow(it -> {
            boolean typing = box.isFocused() && !box.getText().equals(stored[0]);
            stored[0] = getter.apply(it);
            if (!typing && !box.getText().equals(stored[0])) {
                revert.run();
                box.end();
            }
        });
        mark(box, name, null);
        return box;
    }

    private static void mark(TextField box, String name, @Nullable String problem) {
        box.pseudoClassStateChanged(Styles.STATE_DANGER, problem != null);
        box.setAccessibleHelp(problem);
        box.setTooltip(new Tooltip(problem == null ? name : problem));
    }

    /** The up and down keys change it by a step. With a step of 1 or more, it is whole. */
    TextField number(
            String name,
            double least,
            double most,
            double step,
            ToDoubleFunction<T> getter,
            ObjDoubleConsumer<T> setter) {
        TextField box = text(
                name,
                it -> plain(getter.applyAsDouble(it)),
                text -> {
                    double number =
                            text.matches("-?\\d*[.,]?\\d+") ? Double.parseDouble(text.replace(',', '.')) : Double.NaN;
                    if (!(number >= least && number <= most) || (step >= 1 && number != Math.rint(number))) {
                        throw new IllegalArgumentException("Type a " + (step >= 1 ? "whole " : "") + "number from "
                                + plain(least) + " to " + plain(most) + ".");
                    }
                    return number;
                },
                setter::accept);
        for (KeyCode key : List.of(KeyCode.UP, KeyCode.DOWN)) {
            double by = key == KeyCode.UP ? step : -step;
            Widgets.onKey(
                    box,
                    Set.of(key),
                    () -> editor.accept(
                            name,
                            it -> setter.accept(
                                    it,
                                    Math.max(
                                            least,
                                            Math.min(
                                                    most, Double.parseDouble(plain(getter.applyAsDouble(it) + by)))))));
        }
        return box;
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number)
                        .setScale(4, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(number);
    }

    /** Names that are typed with commas between them. */
    TextField names(String name, Function<T, List<String>> getter, BiConsumer<T, List<String>> setter) {
        return text(
                name,
                it -> String.join(", ", RuleEditorModel.present(getter.apply(it))),
                text -> Stream.of(text.split(",", -1))
                        .map(String::strip)
                        .filter(it -> !it.isEmpty())
                        .distinct()
                        .toList(),
                setter);
    }
}
