package dev.espalier.editor.theme;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** The small controls that the window's frame is made of. */
public final class Widgets {
    private Widgets() {}

    public static Label label(String text, String... styles) {
        return styled(new Label(text), styles);
    }

    /** A label that is never cut short to make room for its neighbours. */
    public static Label wholeLabel(String text, String... styles) {
        Label label = label(text, styles);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    /** What an empty list shows. */
    public static Label hint(String text) {
        Label hint = label(text, "empty-hint");
        hint.setWrapText(true);
        return hint;
    }

    /** A flat button that shows only an icon, and is named by its tooltip. */
    public static Button iconButton(Ikon icon, String name, Runnable action) {
        Button button = styled(new Button(null, new FontIcon(icon)), Styles.FLAT, "frame-button");
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button button(Ikon icon, String text, Runnable action, String... styles) {
        Button button = styled(new Button(text, new FontIcon(icon)), styles);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    /** Opens a dialog over a window, without waiting for the answer. */
    public static void open(Dialog<?> dialog, @Nullable Window owner) {
        dialog.initOwner(owner);
        Theme.style(dialog.getDialogPane().getScene());
        dialog.show();
    }

    /** Takes up the free width of a row. */
    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static <N extends Node> N styled(N node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    /** Shows a node, or hides it and gives up its room. */
    public static void present(Node node, boolean present) {
        node.setVisible(present);
        node.setManaged(present);
    }

    /** Such as "1 entity" or "12,408 entities". */
    public static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    public static String entities(long number) {
        return count(number, "entity", "entities");
    }
}
