package dev.espalier.editor.inspector;

import dev.espalier.editor.fields.view.Controls;
import java.util.function.Consumer;
import javafx.scene.control.CheckBox;

/** A check box that shows the world's state. A click only requests a change. */
final class Switch extends CheckBox {
    private final Consumer<Boolean> asked;

    Switch(String name, String tip, Consumer<Boolean> asked) {
        this.asked = asked;
        getStyleClass().add("switch");
        setAccessibleText(name);
        setMinWidth(USE_PREF_SIZE);
        Controls.tip(this, () -> tip);
    }

    @Override
    public void fire() {
        if (!isDisabled()) {
            asked.accept(!isSelected());
        }
    }

    void show(Traits.Share on, boolean editable) {
        setSelected(on == Traits.Share.ALL);
        setIndeterminate(on == Traits.Share.SOME);
        setDisable(!editable);
    }
}
