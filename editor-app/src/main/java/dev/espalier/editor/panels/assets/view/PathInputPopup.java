package dev.espalier.editor.panels.assets.view;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.stage.Window;

/** A popup that asks for a path. If the path is refused, it stays open and shows the reason. */
final class PathInputPopup {
    private static final double WIDTH = 420;

    private PathInputPopup() {}

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is shown under the box.
    static void ask(
            Node near,
            String title,
            String note,
            String start,
            String verb,
            Function<String, CompletableFuture<?>> act) {
        Popup popup = new Popup();
        TextField path = new TextField(start);
        path.setAccessibleText("Path");
        Label hint = Widgets.paragraph("", "muted");
        hint.setText(note);
        Label problem = Widgets.paragraph("", "refusal");
        Button confirm = Widgets.button(verb, () -> {});
        confirm.getStyleClass().add(Styles.ACCENT);
        confirm.setOnAction(event -> {
            confirm.setDisable(true);
            act.apply(path.getText()).whenComplete((done, failure) -> {
                confirm.setDisable(false);
                if (failure == null) {
                    popup.hide();
                } else {
                    problem.setText("Nothing was changed: " + UserFeedback.describe(failure) + ".");
                    if (!popup.isShowing()) {
                        show(popup, near);
                    }
                }
            });
        });
        path.setOnAction(event -> confirm.fire());
        VBox card = Widgets.styled(
                new VBox(
                        Widgets.label(title, Styles.TEXT_BOLD),
                        path,
                        hint,
                        problem,
                        new HBox(8, Widgets.spacer(), Widgets.button("Cancel", popup::hide), confirm)),
                "path-popup");
        card.getStylesheets().add(EditorTheme.sheet(PathInputPopup.class, "assets.css"));
        card.setPrefWidth(WIDTH);
        card.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                popup.hide();
                key.consume();
            }
        });
        popup.getContent().add(card);
        popup.setAutoHide(true);
        show(popup, near);
        path.requestFocus();
        int name = start.lastIndexOf('/') + 1;
        path.selectRange(name, name + AssetFile.stem(Path.of(start)).length());
    }

    private static void show(Popup popup, Node near) {
        if (near.getScene() != null) {
            Window window = near.getScene().getWindow();
            popup.show(window, window.getX() + (window.getWidth() - WIDTH) / 2, window.getY() + window.getHeight() / 5);
        }
    }
}
