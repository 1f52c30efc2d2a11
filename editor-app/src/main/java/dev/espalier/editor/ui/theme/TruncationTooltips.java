package dev.espalier.editor.ui.theme;

import java.util.Objects;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Text;

/** Shows the full text of any truncated label as a tooltip, while the pointer is on it. */
public final class TruncationTooltips {
    private static final int MAX_LENGTH = 2000;

    private TruncationTooltips() {}

    static void explainIn(Scene scene) {
        Tooltip whole = of("");
        scene.addEventFilter(MouseEvent.MOUSE_ENTERED_TARGET, event -> {
            if (event.getTarget() instanceof Labeled label && label.getTooltip() == null && isTruncated(label)) {
                whole.setText(shortened(label.getText()));
                Tooltip.install(label, whole);
                label.getProperties().put(TruncationTooltips.class, whole);
            }
        });
        scene.addEventFilter(MouseEvent.MOUSE_EXITED_TARGET, event -> {
            if (event.getTarget() instanceof Labeled label
                    && label.hasProperties()
                    && label.getProperties().remove(TruncationTooltips.class) != null) {
                whole.hide();
                if (label.getTooltip() == null) {
                    Tooltip.uninstall(label, whole);
                }
            }
        });
    }

    /** A tooltip that wraps a long text. */
    public static Tooltip of(String text) {
        Tooltip whole = new Tooltip(shortened(text));
        whole.setWrapText(true);
        whole.setMaxWidth(600);
        return whole;
    }

    private static String shortened(String text) {
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "…" : text;
    }

    /** Whether it shows less than its text, as it was last laid out. */
    public static boolean isTruncated(Labeled label) {
        String text = Objects.requireNonNullElse(label.getText(), "");
        String wanted = label.isMnemonicParsing() ? text.replaceFirst("_", "") : text;
        return label.getChildrenUnmodifiable().stream()
                .anyMatch(part -> part instanceof Text shown
                        && !part.equals(label.getGraphic())
                        && !Objects.requireNonNullElse(shown.getText(), "").equals(wanted));
    }
}
