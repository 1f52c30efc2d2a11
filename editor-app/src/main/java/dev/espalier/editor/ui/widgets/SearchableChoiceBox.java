package dev.espalier.editor.ui.widgets;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.Property;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import javafx.scene.control.Skin;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.ComboBoxListViewSkin;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SearchableComboBox;
import org.jspecify.annotations.Nullable;

/**
 * A combo box that narrows its list as the user types. Its value follows the highlight and the search, so it reports a
 * choice only on a click, Enter or Tab, and otherwise goes back to what it displayed.
 */
public final class SearchableChoiceBox<T> extends SearchableComboBox<T> {
    private final Supplier<List<T>> choices;
    private final Consumer<T> picked;
    private @Nullable T displayed;
    private @Nullable T chosen;

    /** The choices are asked for whenever the list is about to open. */
    public SearchableChoiceBox(String name, Supplier<List<T>> choices, Consumer<T> picked) {
        this.choices = choices;
        this.picked = picked;
        setAccessibleText(name);
        setPlaceholder(Widgets.hint("Nothing matches."));
        setCellFactory(view -> new ChoiceCell());
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> load());
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.isShortcutDown() && !isShowing()) {
                // The skin would open the list for the Z of Undo.
                FocusTraversal.passUp(this, key);
            } else {
                load();
            }
        });
        setOnShowing(event -> load());
        showingProperty().subscribe((before, showing) -> {
            if (!showing) {
                closed();
            }
        });
    }

    /** A box that displays and sets a property. */
    public static <T> SearchableChoiceBox<T> of(String name, Supplier<List<T>> choices, Property<T> value) {
        SearchableChoiceBox<T> box = new SearchableChoiceBox<>(name, choices, value::setValue);
        value.subscribe(box::display);
        return box;
    }

    /** Lets a command ask for a choice: opens a box beside a control, with its list showing. */
    public static <T> void ask(
            Node anchor, String name, List<T> choices, Function<T, String> words, Consumer<T> picked) {
        VBox card = Widgets.styled(new VBox(Widgets.label(name, Styles.TEXT_BOLD)), "form-popover");
        AnchoredPopOver popOver = new AnchoredPopOver(card, 320);
        SearchableChoiceBox<T> box = new SearchableChoiceBox<>(name, () -> choices, picked);
        box.setConverter(Widgets.converter(words));
        box.setOnHidden(event -> popOver.hide());
        card.getChildren().add(Widgets.stretch(box));
        popOver.open(anchor);
        card.layout();
        box.show();
    }

    /** The value need not be one of the choices. */
    public void display(@Nullable T value) {
        displayed = value;
        if (!isShowing()) {
            setValue(value);
        }
    }

    @Override
    protected Skin<?> createDefaultSkin() {
        Skin<?> skin = super.createDefaultSkin();
        for (Node part : getChildren()) {
            part.setAccessibleText(getAccessibleText() + (part instanceof TextField ? " search" : " choices"));
            if (part instanceof ComboBox<?> inner) {
                inner.skinProperty().subscribe(innerSkin -> {
                    if (innerSkin instanceof ComboBoxListViewSkin<?> withList) {
                        withList.getPopupContent()
                                .addEventFilter(KeyEvent.KEY_PRESSED, key -> pressedInList(key, inner));
                    }
                });
            }
        }
        return skin;
    }

    private void load() {
        if (!isShowing() && !choices.get().equals(getItems())) {
            getItems().setAll(choices.get());
            setValue(displayed);
        }
    }

    private void pressedInList(KeyEvent key, ComboBox<?> inner) {
        if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.TAB) {
            int index = Math.max(0, inner.getItems().indexOf(inner.getValue()));
            chosen = inner.getItems().isEmpty()
                    ? null
                    : getItems().get(getItems().indexOf(inner.getItems().get(index)));
        } else if (key.getCode() != KeyCode.ESCAPE) {
            return;
        }
        hide();
        key.consume();
    }

    private void closed() {
        T choice = chosen;
        chosen = null;
        if (FocusTraversal.isIn(this)) {
            requestFocus();
        }
        // The skin clears its search after this, and with it the value.
        Platform.runLater(() -> display(displayed));
        if (choice != null) {
            picked.accept(choice);
        }
    }

    private final class ChoiceCell extends ListCell<T> {
        ChoiceCell() {
            addEventFilter(MouseEvent.MOUSE_PRESSED, press -> chosen = getItem());
        }

        @Override
        protected void updateItem(@Nullable T item, boolean empty) {
            super.updateItem(item, empty);
            setText(item == null ? null : getConverter().toString(item));
        }
    }
}
