package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.beans.InvalidationListener;
import javafx.beans.Observable;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** The small controls that fields and their panels are made of. */
public final class FieldWidgets {
    static final PseudoClass FAINT = PseudoClass.getPseudoClass("faint");
    static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

    private FieldWidgets() {}

    /** The rules for everything under a node of the style class {@code fields}. */
    public static String styleSheet() {
        return EditorTheme.sheet(FieldWidgets.class, "fields.css");
    }

    public static Button icon(Ikon icon, String name, Runnable action) {
        Button button = tool(name, action);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    static Button tool(String name, Runnable action) {
        Button button = new Button();
        button.getStyleClass().setAll("tool");
        button.setAccessibleText(name);
        tip(button, () -> name);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static void setIcon(FontIcon view, Ikon icon) {
        if (!icon.equals(view.getIconCode())) {
            view.setIconCode(icon);
        }
    }

    /** A label that wraps, and takes no room until it has something to {@link #setMessage}. */
    public static Label paragraph(String styleClass) {
        Label label = new Label();
        label.getStyleClass().add(styleClass);
        label.setWrapText(true);
        label.setMinSize(0, Region.USE_PREF_SIZE);
        label.setMaxWidth(Double.MAX_VALUE);
        CommonWidgets.present(label, false);
        return label;
    }

    public static void setMessage(Label label, String text) {
        if (!text.equals(label.getText())) {
            label.setText(text);
        }
        CommonWidgets.present(label, !text.isEmpty());
    }

    /** A tooltip is a whole window, which is too costly to make for every row, so it is made on hover. */
    public static void tip(Control control, Supplier<String> text) {
        control.addEventHandler(MouseEvent.MOUSE_ENTERED, event -> {
            if (control.getTooltip() == null) {
                Tooltip tooltip = new Tooltip();
                tooltip.setWrapText(true);
                tooltip.setMaxWidth(360);
                control.setTooltip(tooltip);
            }
            control.getTooltip().setText(text.get());
        });
    }

    /** Runs once, when the pointer or the focus first comes into a node. */
    static void onFirstVisit(Node node, Runnable action) {
        InvalidationListener once = new InvalidationListener() {
            @Override
            public void invalidated(Observable source) {
                node.hoverProperty().removeListener(this);
                node.focusWithinProperty().removeListener(this);
                action.run();
            }
        };
        node.hoverProperty().addListener(once);
        node.focusWithinProperty().addListener(once);
    }

    public static MenuItem item(String text, boolean enabled, Runnable action) {
        MenuItem item = CommonWidgets.item(text, action);
        item.setDisable(!enabled);
        return item;
    }

    /** The menu entries for a value that differs from its prefab's, with a line after them; none for any other. */
    public static List<MenuItem> prefabItems(FieldModel field) {
        return field.overridden()
                .map(it -> List.of(
                        item("Revert to Prefab", field.host().isEditable(), it.revert()),
                        item("Apply to Prefab", it.canApply(), it.apply()),
                        new SeparatorMenuItem()))
                .orElse(List.of());
    }

    public static void copy(String text) {
        ClipboardContent content = new ClipboardContent();
        content.putString(text);
        Clipboard.getSystemClipboard().setContent(content);
    }

    public static String clipboard() {
        return Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
    }

    /** Lets a control take whatever width a row has left, however long its content is. */
    static <R extends Region> R stretch(R region) {
        region.setMinWidth(0);
        region.setPrefWidth(1);
        region.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(region, Priority.ALWAYS);
        return region;
    }

    static HBox row(Node... parts) {
        HBox row = stretch(new HBox(parts));
        row.getStyleClass().add("parts");
        return row;
    }
}
