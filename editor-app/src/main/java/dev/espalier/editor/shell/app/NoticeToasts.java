package dev.espalier.editor.shell.app;

import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.tasks.UserNotice;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Notifications at the bottom of the window. An error stays until it is dismissed; a warning times out. */
final class NoticeToasts extends VBox {
    private static final int MAX_TOASTS = 3;
    private static final Duration WARNING_TIME = Duration.seconds(8);

    NoticeToasts(UserFeedback feedback) {
        super(8);
        setPickOnBounds(false);
        setMaxSize(620, Region.USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.BOTTOM_CENTER);
        StackPane.setMargin(this, new Insets(38));
        feedback.onNotice(notice -> {
            if (notice.level() != UserNotice.Level.INFO) {
                add(notice);
            }
        });
    }

    private void add(UserNotice notice) {
        // A failure may arrive twice: from the world, and from the action that caused it, which puts its name first.
        getChildren().removeIf(other -> notice.text().endsWith(textOf(other)));
        if (getChildren().stream().anyMatch(other -> textOf(other).endsWith(notice.text()))) {
            return;
        }
        boolean error = notice.level() == UserNotice.Level.ERROR;
        Label text = new Label(notice.text());
        text.setWrapText(true);
        text.setMaxSize(Double.MAX_VALUE, 140);
        HBox.setHgrow(text, Priority.ALWAYS);
        HBox card = Widgets.styled(new HBox(), "toast", error ? "toast-error" : "toast-warning");
        Node icon = Widgets.styled(
                new FontIcon(error ? Feather.X_CIRCLE : Feather.ALERT_TRIANGLE), error ? "danger" : "warning");
        Node copy = Widgets.iconButton(Feather.COPY, "Copy the message", () -> TextClipboard.copy(notice.text()));
        Node dismiss =
                Widgets.iconButton(Feather.X, "Dismiss", () -> getChildren().remove(card));
        card.getChildren().addAll(icon, text, new HBox(copy, dismiss));
        card.setUserData(notice.text());
        if (getChildren().size() == MAX_TOASTS) {
            getChildren().remove(0);
        }
        getChildren().add(card);
        if (!error) {
            PauseTransition stay = new PauseTransition(WARNING_TIME);
            stay.setOnFinished(event -> getChildren().remove(card));
            stay.play();
        }
    }

    private static String textOf(Node card) {
        return (String) card.getUserData();
    }

    /** Returns whether there was anything to dismiss. */
    boolean dismissAll() {
        return getChildren().removeIf(card -> true);
    }
}
