package dev.espalier.editor.theme;

import java.util.Objects;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Text;

/** Shows the full text of any truncated label as a tooltip, while the pointer is on it. */
public final class CutText {
    private static final int LONGEST = 2000;

    private CutText() {}

    static void explainIn(Scene scene) {
        Tooltip whole = new Tooltip();
        whole.setWrapText(true);
        whole.setMaxWidth(600);
        scene.addEventFilter(MouseEvent.MOUSE_ENTERED_TARGET, event -> {
            if (event.getTarget() instanceof Labeled label && label.getTooltip() == null && isCut(label)) {
                String text = label.getText();
                whole.setText(text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text);
                Tooltip.install(label, whole);
                label.getProperties().put(CutText.class, whole);
            }
        });
        scene.addEventFilter(MouseEvent.MOUSE_EXITED_TARGET, event -> {
            if (event.getTarget() instanceof Labeled label
                    && label.hasProperties()
                    && label.getProperties().remove(CutText.class) != null) {
                whole.hide();
                if (label.getTooltip() == null) {
                    Tooltip.uninstall(label, whole);
                }
            }
        });
    }

    /** Whether it shows less than its text, as it was last laid out. */
    public static boolean isCut(Labeled label) {
        String text = Objects.requireNonNullElse(label.getText(), "");
        String wanted = label.isMnemonicParsing() ? text.replaceFirst("_", "") : text;
        return label.getChildrenUnmodifiable().stream()
                .anyMatch(part -> part instanceof Text shown
                        && !part.equals(label.getGraphic())
                        && !Objects.requireNonNullElse(shown.getText(), "").equals(wanted));
    }
}
