package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.ui.widgets.Widgets;
import java.util.function.Consumer;
import javafx.scene.control.CheckBox;

/** A check box that shows the world's state. A click only requests a change. */
final class WorldStateCheckBox extends CheckBox {
    private final Consumer<Boolean> asked;

    WorldStateCheckBox(String name, String tip, Consumer<Boolean> asked) {
        this.asked = asked;
        getStyleClass().add("switch");
        setAccessibleText(name);
        setMinWidth(USE_PREF_SIZE);
        Widgets.tip(this, () -> tip);
    }

    @Override
    public void fire() {
        if (!isDisabled()) {
            asked.accept(!isSelected());
        }
    }

    void show(EntityTraitsModel.Share on, boolean editable) {
        setSelected(on == EntityTraitsModel.Share.ALL);
        setIndeterminate(on == EntityTraitsModel.Share.SOME);
        setDisable(!editable);
    }
}
