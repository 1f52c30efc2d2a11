package dev.espalier.editor.game.play;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.game.play.KeepableChanges.Row;
import dev.espalier.editor.game.tweaks.KeepTweaksSection;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.NumberBinding;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.layout.VBox;
import org.controlsfx.control.CheckListView;
import org.jspecify.annotations.Nullable;

/** The Keep Changes card, which lists the changes with a check box for each. */
public final class KeepChangesCard {
    private static final int WIDTH = 680;
    private static final int ROW_HEIGHT = 24;
    private static final int MAX_ROWS = 12;

    private KeepChangesCard() {}

    /** {@code keep} closes the card, unless a tweak is refused. */
    public static void show(
            ModalOverlay overlay, List<KeepableChanges> scenes, KeepTweaksSection tweaks, Runnable keep) {
        List<Row> rows = scenes.stream().flatMap(scene -> scene.rows().stream()).toList();
        CheckListView<Row> list = Widgets.styled(new CheckListView<>(FXCollections.observableList(rows)), "frame-list");
        rows.forEach(row -> list.getItemBooleanProperty(row).bindBidirectional(row.ticked()));
        list.setAccessibleText("Edits made by hand");
        list.setPrefSize(WIDTH, ROW_HEIGHT * Math.min(tweaks.isEmpty() ? MAX_ROWS : MAX_ROWS / 2, rows.size() + 1));
        list.setCellFactory(view -> new CheckBoxListCell<>(Row::ticked) {
            @Override
            public void updateItem(@Nullable Row row, boolean empty) {
                super.updateItem(row, empty);
                if (row != null && !empty) {
                    setText(row.subject() + "    " + row.what().replace(" -> ", " → "));
                    getGraphic().setAccessibleText("Keep " + getText());
                }
            }
        });
        NumberBinding ticked = tweaks.tickedCount()
                .add(Bindings.createIntegerBinding(
                        () -> (int)
                                rows.stream().filter(row -> row.ticked().get()).count(),
                        rows.stream().map(Row::ticked).toArray(Observable[]::new)));
        Button write = Widgets.button("Keep", keep);
        write.getStyleClass().add(Styles.ACCENT);
        write.textProperty()
                .bind(ticked.map(count -> "Keep " + DisplayText.count(count.longValue(), "change", "changes")));
        write.disableProperty().bind(ticked.isEqualTo(0).or(tweaks.refused()));
        String files = scenes.stream()
                .map(scene -> String.valueOf(scene.file().getFileName()))
                .collect(Collectors.joining(", "));
        Label notes = Widgets.note(
                Stream.concat(scenes.stream().flatMap(scene -> scene.notes().stream()), Stream.of(tweaks.omissions()))
                        .filter(note -> !note.isEmpty())
                        .limit(MAX_ROWS)
                        .collect(Collectors.joining("\n")),
                WIDTH);

        VBox body = new VBox(10);
        if (!rows.isEmpty()) {
            body.getChildren()
                    .addAll(
                            Widgets.note(
                                    "You made these edits in the game. The ticked ones are saved to " + files + ".",
                                    WIDTH),
                            list);
        }
        if (!tweaks.isEmpty()) {
            body.getChildren().add(tweaks.node());
        }
        body.getChildren().add(Widgets.hiddenWhileEmpty(notes));
        Consumer<Boolean> tickAll = now -> {
            rows.forEach(row -> row.ticked().set(now));
            tweaks.tickAll(now);
        };
        overlay.openForm(
                "Keep changes",
                body,
                write,
                Widgets.button("Tick all", () -> tickAll.accept(true)),
                Widgets.button("Tick none", () -> tickAll.accept(false)),
                Widgets.spacer(),
                Widgets.button("Cancel", overlay::close),
                write);
    }
}
