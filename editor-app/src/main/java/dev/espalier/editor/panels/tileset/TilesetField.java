package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * A text field of the tileset editor. What is typed is applied at Enter or when the field is left, and Escape drops it.
 * Text that cannot be applied marks the field, and its tooltip says why.
 */
final class TilesetField extends TextField {
    private final Consumer<String> apply;
    private Consumer<String> preview = text -> {};
    private Runnable revert = () -> {};
    private String shown = "";
    private String emptyPrompt = "";
    private boolean showing;
    private boolean typed;

    /** {@code apply} throws {@link IllegalArgumentException} with a message for the user. */
    TilesetField(String name, Consumer<String> apply) {
        this.apply = apply;
        Widgets.named(Widgets.stretch(this), name);
        textProperty().subscribe((before, now) -> {
            if (!showing) {
                typed = true;
                attempt(preview);
            }
        });
        focusedProperty().subscribe((before, now) -> {
            if (!now) {
                commit();
                drop();
            } else {
                Platform.runLater(() -> {
                    if (isFocused() && !typed) {
                        selectAll();
                    }
                });
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    }

    /** Lets each keystroke be shown before it is applied. */
    TilesetField previewing(Consumer<String> show, Runnable takeBack) {
        preview = show;
        revert = takeBack;
        return this;
    }

    TilesetField prompting(String prompt) {
        emptyPrompt = prompt;
        setPromptText(prompt);
        return this;
    }

    private void pressed(KeyEvent key) {
        if (key.getCode() == KeyCode.ENTER) {
            commit();
            selectAll();
            key.consume();
        } else if (key.getCode() == KeyCode.ESCAPE && typed) {
            drop();
            key.consume();
        } else if (key.isShortcutDown() && key.getCode().isModifierKey() && !key.isAltDown()) {
            // The window takes the key that follows, such as that of Save, before this field sees it.
            commit();
        }
    }

    private void commit() {
        if (typed) {
            typed = false;
            typed = !attempt(apply);
            if (!typed) {
                replace(shown);
            }
        }
    }

    private void drop() {
        if (typed) {
            typed = false;
            revert.run();
            replace(shown);
            mark(null);
        }
    }

    private boolean attempt(Consumer<String> action) {
        try {
            action.accept(getText().strip());
            mark(null);
            return true;
        } catch (IllegalArgumentException wrong) {
            mark(wrong.getMessage());
            return false;
        }
    }

    private void mark(@Nullable String problem) {
        pseudoClassStateChanged(Styles.STATE_DANGER, problem != null);
        setTooltip(problem == null ? null : new Tooltip(problem));
        setAccessibleHelp(problem);
    }

    void show(String text) {
        show(List.of(text));
    }

    /** Shows the value that several tiles share, or says that they differ. Typing is never overwritten. */
    void show(List<String> values) {
        boolean mixed = values.stream().distinct().limit(2).count() > 1;
        shown = mixed || values.isEmpty() ? "" : values.get(0);
        setPromptText(mixed ? "Mixed" : emptyPrompt);
        if (!typed && !shown.equals(getText())) {
            replace(shown);
        }
    }

    /** This also empties the field's own history, so that Undo goes to the document. */
    private void replace(String text) {
        int anchor = getAnchor();
        int caret = getCaretPosition();
        showing = true;
        setText("");
        setText(text);
        selectRange(anchor, caret);
        showing = false;
    }

    static int whole(String text, int least) {
        if (!text.matches("\\d{1,6}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException("Enter a whole number from " + least + " to 999999.");
        }
        return Integer.parseInt(text);
    }

    static float decimal(String text) {
        if (!text.matches("-?(\\d{1,9}(\\.\\d*)?|\\.\\d+)")) {
            throw new IllegalArgumentException("Enter a number, such as 0.5.");
        }
        return Float.parseFloat(text);
    }

    static float notNegative(String text) {
        if (decimal(text) < 0) {
            throw new IllegalArgumentException("Enter a number that is not negative.");
        }
        return decimal(text);
    }

    static String color(String text) {
        if (!text.matches("#?(\\p{XDigit}{2}){3,4}")) {
            throw new IllegalArgumentException("Enter a colour as #rrggbb.");
        }
        return "#" + text.replace("#", "").toLowerCase(Locale.ROOT);
    }

    static String text(float number) {
        return Float.isFinite(number)
                ? new BigDecimal(Float.toString(number)).stripTrailingZeros().toPlainString()
                : Float.toString(number);
    }
}
