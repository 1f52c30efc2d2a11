package dev.espalier.editor.ui.paging;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A text field that floats over a row. It is not in the row, so repainting never disturbs the typing. */
public final class InlineEditor extends Group {
    private static final double PROBLEM_WIDTH = 280;

    /**
     * One edit.
     *
     * @param place where the field belongs now
     * @param commit applies a changed text; its failure is shown at the field, which stays open
     * @param closed runs when the edit ends, either way
     */
    public record Entry(
            String accessibleName,
            String text,
            Supplier<Rectangle2D> place,
            Function<String, CompletableFuture<?>> commit,
            Runnable closed) {}

    private final Region owner;
    private final TextField field = new TextField();
    private final Label problem = new Label();
    private @Nullable Entry entry;
    private String untouched = "";
    private boolean sending;

    InlineEditor(Region owner) {
        this.owner = owner;
        field.getStyleClass().add("inline-editor");
        problem.getStyleClass().add("inline-problem");
        problem.setWrapText(true);
        setAutoSizeChildren(false);
        setManaged(false);
        setVisible(false);
        getChildren().addAll(field, problem);
        field.textProperty().addListener(text -> explain(""));
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                commit();
                key.consume();
            } else if (key.getCode() == KeyCode.ESCAPE) {
                close();
                key.consume();
            }
        });
        field.focusedProperty().addListener((property, before, focused) -> {
            // Switching to another window leaves the field its scene's focus owner, and the edit open.
            if (!focused && !ownsFocus()) {
                commit();
            }
        });
    }

    public void open(Entry next) {
        close();
        entry = next;
        field.setAccessibleText(next.accessibleName());
        field.setText(next.text());
        untouched = field.getText();
        explain("");
        setVisible(true);
        applyCss();
        place();
        field.requestFocus();
        field.selectAll();
    }

    /** Ends the edit without applying it. */
    public void close() {
        Entry ended = entry;
        entry = null;
        sending = false;
        if (ended != null) {
            if (ownsFocus()) {
                owner.requestFocus();
            }
            setVisible(false);
            ended.closed().run();
        }
    }

    private boolean ownsFocus() {
        return getScene() != null && field.equals(getScene().getFocusOwner());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes.
    private void commit() {
        Entry sent = entry;
        if (sent == null || sending) {
            return;
        }
        if (field.getText().equals(untouched)) {
            close();
            return;
        }
        sending = true;
        CompletableFuture.completedFuture(field.getText())
                .thenCompose(text -> sent.commit().apply(text))
                .whenComplete((result, failure) -> {
                    if (!sent.equals(entry)) {
                        return;
                    }
                    sending = false;
                    if (failure == null) {
                        close();
                    } else {
                        explain(message(UiFutures.cause(failure)));
                    }
                });
    }

    private static String message(Throwable failure) {
        if (failure instanceof RpcException refusal && refusal.data().get("problem") instanceof Value.Text bare) {
            return bare.value();
        }
        return failure instanceof ValueException bad ? bad.problem() : String.valueOf(failure.getMessage());
    }

    private void explain(String message) {
        problem.setText(message);
        problem.setVisible(!message.isEmpty());
        field.setAccessibleHelp(message);
        field.pseudoClassStateChanged(Styles.STATE_DANGER, !message.isEmpty());
        place();
    }

    void place() {
        if (entry == null) {
            return;
        }
        Rectangle2D at = entry.place().get();
        field.resizeRelocate(at.getMinX(), at.getMinY(), at.getWidth(), at.getHeight());
        double width = Math.min(problem.prefWidth(-1) + 1, Math.min(PROBLEM_WIDTH, owner.getWidth()));
        double height = problem.prefHeight(width);
        double x = Math.max(0, Math.min(at.getMinX(), owner.getWidth() - width));
        double y = at.getMaxY() + height > owner.getHeight() ? at.getMinY() - height : at.getMaxY();
        problem.resizeRelocate(x, y, width, height);
    }
}
