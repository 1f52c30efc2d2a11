package dev.espalier.editor.ui.widgets;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** The small controls that every part of the window shares. */
public final class CommonWidgets {
    private CommonWidgets() {}

    public static Label label(String text, String... styles) {
        return styled(new Label(text), styles);
    }

    /** A label that is never truncated to make room for its neighbours. */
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
        return iconButton(icon, name, action, "frame-button");
    }

    /** The same, with a style class that gives it its size. */
    public static Button iconButton(Ikon icon, String name, Runnable action, String size) {
        Button button = styled(new Button(null, new FontIcon(icon)), Styles.FLAT, size);
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        button.setOnAction(event -> action.run());
        return button;
    }

    /** A button that is never truncated. An underscore in its text is not a mnemonic. */
    public static Button button(String text, Runnable action) {
        Button button = new Button(text);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button button(Ikon icon, String text, Runnable action, String... styles) {
        Button button = styled(button(text, action), styles);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    /** A menu item. An underscore in its text is not a mnemonic. */
    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** Opens a dialog over a window, without waiting for the answer. */
    public static void open(Dialog<?> dialog, @Nullable Window owner) {
        dialog.initOwner(owner);
        EditorTheme.style(dialog.getDialogPane().getScene());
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

    /** Shows a node, or hides it and frees its space. */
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
