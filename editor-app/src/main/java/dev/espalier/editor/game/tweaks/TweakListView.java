package dev.espalier.editor.game.tweaks;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.IntegerBinding;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Lists tweaks, each with a check box, a query that can be edited, and what it writes. */
final class TweakListView extends ListView<TweakRow> {
    static final int WIDTH = 680;

    private static final int ROW_HEIGHT = 34;
    private static final int MAX_ROWS = 6;
    private static final int ADDRESS_WIDTH = 210;
    private static final int REMARK_WIDTH = 130;

    private final WorldSession session;

    TweakListView(WorldSession session, List<TweakRow> rows) {
        this.session = session;
        getStyleClass().add("frame-list");
        setStyle("-fx-fixed-cell-size: " + ROW_HEIGHT + "px");
        setAccessibleText("Tweaks");
        setPrefSize(WIDTH, ROW_HEIGHT * Math.min(MAX_ROWS, rows.size()) + 4);
        getItems().setAll(rows);
        setCellFactory(list -> new ListCell<>() {
            {
                setPrefWidth(0);
            }

            @Override
            protected void updateItem(@Nullable TweakRow row, boolean empty) {
                super.updateItem(row, empty);
                setGraphic(row == null || empty ? null : viewOf(row));
            }
        });
    }

    private Node viewOf(TweakRow row) {
        Tweak tweak = row.tweak();
        Value value = Objects.requireNonNull(tweak.value());
        boolean whole = tweak.query() != null && tweak.path().steps().size() == 1;
        String what = whole && value.isNull()
                ? "remove " + tweak.path()
                : tweak.path() + " = " + DisplayText.oneLine(value.toString());
        CheckBox tick = Widgets.named(new CheckBox(), "Keep " + what);
        tick.selectedProperty().bindBidirectional(row.ticked);
        Region address = tweak.query() == null
                ? Widgets.tip(
                        Widgets.label(row.address.get().replaceFirst("^(system:|static:([a-z_][\\w$]*\\.)*)", "")),
                        row.address::get)
                : queryField(row, what);
        address.setMinWidth(ADDRESS_WIDTH);
        address.setMaxWidth(ADDRESS_WIDTH);
        Label remark = Widgets.tip(Widgets.label("", "muted"), row.remark::get);
        remark.textProperty().bind(row.remark);
        remark.setMinWidth(REMARK_WIDTH);
        remark.setMaxWidth(REMARK_WIDTH);
        Label write = Widgets.tip(Widgets.label(what), () -> what);
        write.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        HBox line = new HBox(8, tick, address, Widgets.stretch(write), remark);
        line.setAlignment(Pos.CENTER_LEFT);
        return line;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refusal is shown beside the query.
    private TextField queryField(TweakRow row, String what) {
        TextField field = Widgets.textField("Entities that get " + what, "Every entity", row.address);
        field.getStyleClass().add(Styles.SMALL);
        field.textProperty().addListener((property, before, now) -> {
            if (field.isFocused()) {
                session.call(new WorldQuery(now, 0, 1, null)).whenComplete((page, failure) -> {
                    if (now.equals(row.address.get())) {
                        row.remark.set(
                                failure == null
                                        ? DisplayText.count(page.total(), "match", "matches")
                                        : UserFeedback.describe(failure));
                    }
                });
            }
        });
        return field;
    }

    List<TweakRow> ticked() {
        return getItems().stream().filter(row -> row.ticked.get()).toList();
    }

    /** The buttons that copy the ticked rows as code. */
    List<Button> copyButtons() {
        return List.of(copyButton("Java", TweakCode.Language.JAVA), copyButton("Kotlin", TweakCode.Language.KOTLIN));
    }

    private Button copyButton(String name, TweakCode.Language language) {
        Button button = Widgets.button("Copy as " + name, () -> {
            List<TweakRow> rows = ticked();
            session.reportFailure(
                    "Could not copy the tweaks",
                    CompletableFuture.allOf(rows.stream()
                                    .filter(row -> row.places.isEmpty())
                                    .map(row -> TweakPlaces.read(session, row, null))
                                    .toArray(CompletableFuture[]::new))
                            .thenRun(() -> {
                                TextClipboard.copy(TweakCode.of(rows, language));
                                session.announce(
                                        "Copied " + DisplayText.count(rows.size(), "tweak", "tweaks") + " as " + name);
                            }));
        });
        button.disableProperty().bind(tickedCount().isEqualTo(0));
        return button;
    }

    IntegerBinding tickedCount() {
        return Bindings.createIntegerBinding(
                () -> ticked().size(),
                getItems().stream().map(row -> row.ticked).toArray(Observable[]::new));
    }
}
