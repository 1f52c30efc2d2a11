package dev.espalier.editor.ui.widgets;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.controlsfx.control.NotificationPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A line above a tab's panels, with an icon, a heading, a detail and buttons. It takes no room while it is hidden. */
public class NoticeBanner extends NotificationPane {
    /** As in the style sheet. */
    private static final double PADDING = 12;

    private final FontIcon icon = new FontIcon(Feather.INFO);
    private final Label heading = Widgets.label("", Styles.TEXT_BOLD);
    private final Label detail = Widgets.stretch(new Label());
    private final HBox line = Widgets.row("frame-row", icon, heading, detail);
    private String tone = "";

    public NoticeBanner(String id) {
        // The bar would cover its content, so the content is only the room for it.
        super(Widgets.styled(new Region(), "room"));
        setId(id);
        setGraphic(line);
        line.prefWidthProperty().bind(widthProperty().subtract(2 * PADDING));
        setCloseButtonVisible(false);
        setFocusTraversable(false);
        // A bar that is shown before it has a skin never appears.
        setSkin(createDefaultSkin());
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() != KeyCode.SPACE && key.getCode() != KeyCode.ENTER && key.getCode() != KeyCode.TAB) {
                FocusTraversal.passUp(this, key);
            }
        });
        setShown(false);
    }

    protected final void addButtons(Node... buttons) {
        line.getChildren().addAll(buttons);
    }

    /** The tone is a style class: {@code info}, {@code past}, {@code warning} or {@code danger}. */
    protected final void say(String newTone, Ikon symbol, String what, String more) {
        if (!newTone.equals(tone)) {
            getStyleClass().remove(tone);
            getStyleClass().add(newTone);
            tone = newTone;
        }
        Widgets.setIcon(icon, symbol);
        heading.setText(what);
        detail.setText(more);
    }

    protected final void setShown(boolean shown) {
        Widgets.present(this, shown);
        if (shown) {
            show();
        } else {
            hide();
        }
    }
}
