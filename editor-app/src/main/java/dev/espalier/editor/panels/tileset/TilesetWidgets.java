package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Makes the parts that the pages of the tileset editor share. */
final class TilesetWidgets {
    private TilesetWidgets() {}

    static VBox page(Node... parts) {
        return Widgets.styled(new VBox(parts), "tileset-page");
    }

    static VBox group(Node... parts) {
        return Widgets.styled(new VBox(parts), "tileset-group");
    }

    static HBox row(Node... parts) {
        return Widgets.row("tileset-row", parts);
    }

    static HBox row(String caption, Node... parts) {
        Label label = Widgets.wholeLabel(caption, "tileset-caption");
        label.setLabelFor(parts[0]);
        HBox row = row(parts);
        row.getChildren().add(0, label);
        return row;
    }

    /** A section's title, with buttons at its right end. */
    static HBox heading(String title, Node... buttons) {
        HBox row =
                Widgets.styled(row(Widgets.wholeLabel(title, Styles.TEXT_BOLD), Widgets.spacer()), "tileset-heading");
        row.getChildren().addAll(buttons);
        return row;
    }

    static Button small(Ikon icon, String name, Runnable action) {
        return Widgets.iconButton(icon, name, action, "tileset-button");
    }

    /** A box whose action runs only when the user changes it. */
    static CheckBox check(String text, Consumer<Boolean> action) {
        CheckBox box = new CheckBox(text);
        box.setOnAction(event -> action.accept(box.isSelected()));
        return box;
    }

    static String tilesText(List<Integer> ids) {
        return ids.isEmpty()
                ? "No tile is selected"
                : ids.size() == 1 ? "Tile " + ids.get(0) : DisplayText.count(ids.size(), "tile", "tiles");
    }

    static <T> List<T> appended(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    /** A copy with one item changed, or with null removed. A position past the end changes nothing. */
    static <T> List<T> changed(List<T> list, int position, Function<T, @Nullable T> change) {
        List<T> copy = new ArrayList<>(list);
        if (position >= 0 && position < copy.size()) {
            T item = change.apply(copy.remove(position));
            if (item != null) {
                copy.add(position, item);
            }
        }
        return copy;
    }
}
