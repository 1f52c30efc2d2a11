package dev.espalier.editor.ui.widgets;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.InvalidationListener;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.property.Property;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.stage.Window;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes the labels, buttons, menu items and rows that every part of the window shares. */
public final class Widgets {
    private Widgets() {}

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

    /** A label that wraps to as many lines as it needs, and takes no room while it is empty. */
    public static Label paragraph(String text, String... styles) {
        Label label = hiddenWhileEmpty(label(text, styles));
        label.setWrapText(true);
        label.setMinSize(0, Region.USE_PREF_SIZE);
        label.setMaxWidth(Double.MAX_VALUE);
        return label;
    }

    /** A muted paragraph that wraps at a given width. */
    public static Label note(String text, double width) {
        Label note = paragraph(text, "muted");
        note.setPrefWidth(width);
        return note;
    }

    public static Label hiddenWhileEmpty(Label label) {
        label.textProperty().subscribe(text -> present(label, text != null && !text.isEmpty()));
        return label;
    }

    /** A button that is never truncated. An underscore in its text is not a mnemonic. */
    public static Button button(String text, Runnable action) {
        Button button = new Button(text);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    /** The same, with a fuller name for screen readers. */
    public static Button button(String text, String name, Runnable action) {
        return named(button(text, action), name);
    }

    public static Button button(Ikon icon, String text, Runnable action, String... styles) {
        Button button = styled(button(text, action), styles);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    /** A flat button that shows only an icon, and is named by its tooltip. */
    public static Button iconButton(Ikon icon, String name, Runnable action) {
        return iconButton(icon, name, action, "frame-button");
    }

    /** The same, with a style class that gives it its size. */
    public static Button iconButton(Ikon icon, String name, Runnable action, String size) {
        Button button = styled(new Button(null, new FontIcon(icon)), Styles.FLAT, size);
        button.setOnAction(event -> action.run());
        return described(button, name);
    }

    /** A small icon button that is cheap enough to put in every row. With a null icon, the caller gives it one later. */
    public static Button toolButton(@Nullable Ikon icon, String name, Runnable action) {
        Button button = named(new Button(null, icon == null ? null : new FontIcon(icon)), name);
        button.getStyleClass().setAll("tool");
        button.setOnAction(event -> action.run());
        return tip(button, () -> name);
    }

    /** Makes a button one of a set, of which the one whose {@code value} is current is selected. */
    public static <T> ToggleButton selector(
            ToggleButton button, ObservableValue<T> current, T value, Consumer<T> choose) {
        current.subscribe(now -> button.setSelected(value.equals(now)));
        button.setOnAction(event -> {
            choose.accept(value);
            button.setSelected(true);
        });
        return button;
    }

    public static TextField textField(String name, String prompt, StringProperty value) {
        TextField field = textField(name, prompt);
        field.textProperty().bindBidirectional(value);
        return field;
    }

    public static TextField textField(String name, String prompt) {
        TextField field = named(new TextField(), name);
        field.setPromptText(prompt);
        return field;
    }

    public static <T> ChoiceBox<T> choice(String name, Property<T> value, Function<T, String> words, T[] choices) {
        ChoiceBox<T> box = named(new ChoiceBox<>(), name);
        box.setMinWidth(Region.USE_PREF_SIZE);
        box.getItems().setAll(choices);
        box.setConverter(converter(words));
        box.valueProperty().bindBidirectional(value);
        return box;
    }

    /** Gives the items of a box their text. The box must not be editable. */
    public static <T> StringConverter<T> converter(Function<T, String> words) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : words.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("the box is not editable");
            }
        };
    }

    /** A menu item. An underscore in its text is not a mnemonic. */
    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static MenuItem item(String text, boolean enabled, Runnable action) {
        MenuItem item = item(text, action);
        item.setDisable(!enabled);
        return item;
    }

    public static HBox row(String style, Node... parts) {
        return styled(new HBox(parts), style);
    }

    /** Some rows, and below them a body that takes the rest of the height. */
    public static VBox column(Node body, Node... above) {
        VBox column = new VBox(above);
        column.getChildren().add(body);
        column.setMinSize(0, 0);
        VBox.setVgrow(body, Priority.ALWAYS);
        return column;
    }

    /** Takes up the free width of a row. */
    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    /** Lets a control take whatever width a row has left, however long its content is. */
    public static <R extends Region> R stretch(R region) {
        region.setMinWidth(0);
        region.setPrefWidth(1);
        region.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(region, Priority.ALWAYS);
        return region;
    }

    public static <N extends Node> N styled(N node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    /** Names a node for screen readers. */
    public static <N extends Node> N named(N node, String name) {
        node.setAccessibleText(name);
        return node;
    }

    /** Names a control that has no text, for screen readers and in a tooltip. */
    public static <C extends Control> C described(C control, String name) {
        control.setTooltip(new Tooltip(name));
        return named(control, name);
    }

    /** A tooltip is a whole window, which is too costly to make for every row, so this one is made on hover. */
    public static <C extends Control> C tip(C control, Supplier<String> text) {
        control.addEventHandler(MouseEvent.MOUSE_ENTERED, event -> {
            if (control.getTooltip() == null) {
                Tooltip tooltip = new Tooltip();
                tooltip.setWrapText(true);
                tooltip.setMaxWidth(360);
                control.setTooltip(tooltip);
            }
            control.getTooltip().setText(text.get());
        });
        return control;
    }

    public static <N extends Node> N enabledWhile(N node, ObservableBooleanValue enabled) {
        node.disableProperty().bind(Bindings.not(enabled));
        return node;
    }

    /** Handles some keys before the node itself, or anything in it, sees them. */
    public static void onKey(Node node, Set<KeyCode> codes, Runnable action) {
        node.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (codes.contains(key.getCode())) {
                action.run();
                key.consume();
            }
        });
    }

    /** Shows a node, or hides it and frees its space. */
    public static void present(Node node, boolean present) {
        node.setVisible(present);
        node.setManaged(present);
    }

    /** Hides whatever a region draws outside itself. */
    public static void clipToBounds(Region region) {
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(region.widthProperty());
        clip.heightProperty().bind(region.heightProperty());
        region.setClip(clip);
    }

    public static void setIcon(FontIcon view, Ikon icon) {
        if (!icon.equals(view.getIconCode())) {
            view.setIconCode(icon);
        }
    }

    /** Runs once, when the pointer or the focus first comes into a node. */
    public static void onFirstVisit(Node node, Runnable action) {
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

    /** Opens a dialog over a window, without waiting for the answer. */
    public static void open(Dialog<?> dialog, Window owner) {
        dialog.initOwner(owner);
        EditorTheme.style(dialog.getDialogPane().getScene());
        dialog.show();
    }

    /** Replaces a box's children only if they stand for other things than before, so that no click or focus is lost. */
    public static void rebuild(Pane box, Object key, Supplier<List<? extends Node>> children) {
        if (!key.equals(box.getUserData())) {
            box.setUserData(key);
            box.getChildren().setAll(children.get());
        }
    }
}
