package dev.espalier.editor.testing;

import dev.espalier.editor.ui.theme.TruncationTooltips;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Cell;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.stage.Window;
import org.controlsfx.control.GridView;
import org.controlsfx.control.RangeSlider;
import org.kordamp.ikonli.javafx.FontIcon;

/** Finds what is unlabelled, cut short, out of place, faint or wrongly capitalised in a window. For the UI thread. */
public final class Audit {
    /** What WCAG 2 asks of text, and then of icons, at level AA. */
    private static final double LEAST_CONTRAST = 4.5;

    private static final double LEAST_ICON_CONTRAST = 3;
    private static final double SLACK_PIXELS = 1.5;
    private static final Set<String> SMALL_WORDS =
            Set.of("a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with");

    /** Style classes of what shows a world's own words, which may be of any length. A tooltip gives the rest. */
    private static final Set<String> HOLDS_DATA = Set.of("virtual-rows", "field", "row-detail", "bread-crumb-bar");

    private final Set<String> faults = new TreeSet<>();

    private Audit() {}

    public static Set<String> of(Window window) {
        Audit audit = new Audit();
        Parent root = window.getScene().getRoot();
        root.applyCss();
        root.layout();
        audit.visit(root);
        return audit.faults;
    }

    /** Whether each word starts with a capital, but for the small ones, as in a menu. */
    public static boolean isTitleCase(String text) {
        return Stream.of(text.split(" ")).noneMatch(word -> word.matches("[a-z]+[…?]?") && !SMALL_WORDS.contains(word));
    }

    private void visit(Node node) {
        if (!node.isVisible() || node.getOpacity() == 0) {
            return;
        }
        if (node instanceof Control control && takesInput(control)) {
            checkName(control);
            checkPlace(control);
        } else if (node.isFocusTraversable()
                && !(node instanceof Control)
                && !node.getStyleClass().contains("menu-item")
                && isBlank(node.getAccessibleText())) {
            fault("has no name", node);
        }
        if (node instanceof Labeled label && !isBlank(label.getText()) && !showsData(label)) {
            checkWords(label);
        }
        if (node instanceof TextField field) {
            checkPrompt(field);
        }
        if (node instanceof Text text && !isBlank(text.getText())) {
            checkContrast(text);
        }
        if (node instanceof Parent parent) {
            List.copyOf(parent.getChildrenUnmodifiable()).forEach(this::visit);
        }
    }

    private static boolean takesInput(Control control) {
        return Stream.of(
                                ButtonBase.class,
                                TextInputControl.class,
                                ComboBoxBase.class,
                                ChoiceBox.class,
                                RangeSlider.class,
                                GridView.class,
                                Slider.class,
                                ListView.class,
                                TableView.class)
                        .anyMatch(type -> type.isInstance(control))
                && above(control).noneMatch(it -> it instanceof ComboBoxBase || isComboPopup(it));
    }

    private static boolean isComboPopup(Node node) {
        return node.getStyleClass().contains("combo-box-popup");
    }

    private void checkName(Control control) {
        boolean worded = control instanceof Labeled label && !isBlank(label.getText());
        if (!worded && isBlank(control.getAccessibleText())) {
            fault("has no name", control);
        }
        if (!worded && control instanceof ButtonBase button && button.getGraphic() instanceof FontIcon) {
            if (control.getTooltip() == null) {
                // Some make theirs only when the pointer comes.
                Stream.of(MouseEvent.MOUSE_ENTERED, MouseEvent.MOUSE_EXITED)
                        .map(type -> new MouseEvent(
                                type,
                                0,
                                0,
                                0,
                                0,
                                MouseButton.NONE,
                                0,
                                false,
                                false,
                                false,
                                false,
                                false,
                                false,
                                false,
                                false,
                                false,
                                false,
                                null))
                        .forEach(control::fireEvent);
            }
            if (control.getTooltip() == null) {
                fault("has no tooltip", control);
            }
        }
    }

    private void checkWords(Labeled label) {
        if (TruncationTooltips.isTruncated(label)) {
            fault("is cut short", label);
        }
        checkPlace(label);
        boolean inMenu = above(label).anyMatch(it -> it.getStyleClass().contains("menu-item"));
        if (inMenu && !label.getText().startsWith("Use ") && !isTitleCase(label.getText())) {
            fault("is not in title case", label);
        }
        if (label instanceof Button
                && label.getText().matches("[A-Z][a-z]+( [a-z]+)* [A-Z][a-z]+.*")
                && !label.getText().startsWith("Cover ")) {
            fault("is not in sentence case", label);
        }
    }

    private void checkPrompt(TextField field) {
        if (isBlank(field.getText()) && !isBlank(field.getPromptText()) && !showsData(field)) {
            Text prompt = new Text(field.getPromptText());
            prompt.setFont(field.getFont());
            if (prompt.getLayoutBounds().getWidth()
                    > field.getWidth()
                            - field.getInsets().getLeft()
                            - field.getInsets().getRight()
                            + SLACK_PIXELS) {
                fault("has a prompt that is cut short", field);
            }
        }
    }

    /** It must lie within the window and whatever clips it, except in a direction in which that scrolls. */
    private void checkPlace(Control control) {
        Bounds box = control.localToScene(control.getLayoutBounds());
        boolean scrolls = false;
        for (Node outer : above(control).toList()) {
            scrolls |= outer instanceof Cell || outer.getStyleClass().contains("viewport");
            if (outer.getStyleClass().contains("table-header")
                    || outer.getStyleClass().contains("virtual-rows")) {
                // A table's columns scroll sideways too.
                return;
            }
            if (outer.getClip() != null || outer.getParent() == null) {
                Bounds room = outer.localToScene(outer.getLayoutBounds());
                boolean across =
                        box.getMinX() < room.getMinX() - SLACK_PIXELS || box.getMaxX() > room.getMaxX() + SLACK_PIXELS;
                boolean down =
                        box.getMinY() < room.getMinY() - SLACK_PIXELS || box.getMaxY() > room.getMaxY() + SLACK_PIXELS;
                if (across || (down && !scrolls)) {
                    fault("reaches outside its panel", control);
                }
            }
        }
    }

    private void checkContrast(Text text) {
        List<Node> layers = new ArrayList<>(above(text).toList());
        Collections.reverse(layers);
        // A menu's entry is disabled in its looks alone.
        boolean disabled = layers.stream()
                .anyMatch(it -> it.getPseudoClassStates().contains(PseudoClass.getPseudoClass("disabled")));
        if (disabled || !(text.getFill() instanceof Color ink)) {
            return;
        }
        Color paper = null;
        double opacity = 1;
        for (Node layer : layers) {
            opacity *= layer.getOpacity();
            if (layer instanceof Region region && region.getBackground() != null) {
                for (BackgroundFill fill : region.getBackground().getFills()) {
                    if (fill.getFill() instanceof Color color && (paper != null || color.isOpaque())) {
                        paper = paper == null ? color : over(color, 1, paper);
                    }
                }
            }
        }
        if (paper != null && ink.getOpacity() > 0) {
            double front = luminance(over(ink, opacity, paper)) + 0.05;
            double back = luminance(paper) + 0.05;
            double contrast = Math.max(front, back) / Math.min(front, back);
            if (contrast < (text instanceof FontIcon ? LEAST_ICON_CONTRAST : LEAST_CONTRAST)) {
                fault(String.format(Locale.ROOT, "has a contrast of %.1f", contrast), text.getParent());
            }
        }
    }

    private static Color over(Color front, double opacity, Color back) {
        return back.interpolate(
                Color.color(front.getRed(), front.getGreen(), front.getBlue()), front.getOpacity() * opacity);
    }

    private static double luminance(Color color) {
        return 0.2126 * linear(color.getRed()) + 0.7152 * linear(color.getGreen()) + 0.0722 * linear(color.getBlue());
    }

    private static double linear(double channel) {
        return channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4);
    }

    private static boolean showsData(Node node) {
        return Stream.concat(Stream.of(node), above(node))
                .anyMatch(
                        it -> it instanceof Cell || it.getStyleClass().stream().anyMatch(HOLDS_DATA::contains));
    }

    private static Stream<Node> above(Node node) {
        return Stream.iterate(node.getParent(), Objects::nonNull, Node::getParent);
    }

    private static boolean isBlank(String text) {
        return text == null || text.isBlank();
    }

    private void fault(String what, Node node) {
        String words = node instanceof Labeled label && !isBlank(label.getText())
                ? label.getText()
                : Objects.toString(node.getAccessibleText(), "");
        faults.add(node.getClass().getSimpleName() + node.getStyleClass() + " '" + words + "' " + what);
    }
}
