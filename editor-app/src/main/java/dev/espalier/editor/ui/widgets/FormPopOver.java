package dev.espalier.editor.ui.widgets;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A small form beside the control that it belongs to. Enter confirms it. If that fails, it stays open and says why. */
public class FormPopOver extends AnchoredPopOver {
    protected final FormGrid form = new FormGrid();
    private final Label problem = Widgets.paragraph("", Styles.DANGER);
    protected final FormValidation validation = new FormValidation(problem);
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private Supplier<CompletableFuture<?>> action = () -> CompletableFuture.completedFuture(true);
    private Runnable reopen = () -> {};

    protected FormPopOver(String title, String note, String verb, double width) {
        super(new VBox(), width);
        VBox card = (VBox) getContentNode();
        Button confirm = Widgets.styled(Widgets.button(verb, this::confirm), Styles.ACCENT);
        confirm.disableProperty().bind(busy.or(validation.invalid()));
        HBox buttons = Widgets.row("frame-row", Widgets.spacer(), Widgets.button("Cancel", this::hide), confirm);
        card.getChildren()
                .addAll(
                        Widgets.label(title, Styles.TEXT_BOLD),
                        form,
                        Widgets.paragraph(note, "muted"),
                        problem,
                        buttons);
        card.getStyleClass().add("form-popover");
        // A key that got past the form would run a command of the window, such as Delete.
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                confirm();
            } else if (key.getCode() == KeyCode.ESCAPE) {
                hide();
            }
            key.consume();
        });
    }

    /** Asks for one line of text, in the box that is given. */
    public static void ask(
            Node anchor,
            String title,
            String note,
            TextField box,
            String verb,
            Function<String, CompletableFuture<?>> action) {
        FormPopOver popOver = new FormPopOver(title, note, verb, 420);
        popOver.form.row(box.getAccessibleText(), box);
        popOver.action = () -> action.apply(box.getText());
        popOver.open(anchor);
    }

    protected final void onConfirm(Runnable immediate) {
        action = () -> CompletableFuture.runAsync(immediate, Runnable::run);
    }

    @Override
    public final void open(Node anchor) {
        reopen = () -> super.open(anchor);
        reopen.run();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is shown in the form.
    private void confirm() {
        if (busy.get() || !validation.isValid()) {
            return;
        }
        busy.set(true);
        action.get().whenComplete((done, failure) -> {
            busy.set(false);
            if (failure == null) {
                hide();
            } else {
                problem.setText("Nothing was changed: " + UserFeedback.describe(failure) + ".");
                if (!isShowing()) {
                    reopen.run();
                }
            }
        });
    }
}
