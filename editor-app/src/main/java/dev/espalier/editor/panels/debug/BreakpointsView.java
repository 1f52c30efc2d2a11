package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.debug.BreakpointStopMode;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.debug.BreakpointsModel.Row;
import dev.espalier.editor.panels.tables.console.CompletionPopup;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.value.Num;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The breakpoints, under a box to type a new one in. */
final class BreakpointsView extends VBox {
    private static final String FORMS = """
            Health.hp < 0: an entity starts to match a query
            changed(Health.hp): a field changes
            added(Health), removed(Health): a component comes or goes
            created(), destroyed(): an entity comes or goes
            A query may follow: changed(Health.hp), name ~ "gob"\
            """;

    private static final Map<String, String> WORDS = Map.of(
            "changed", "changed(Health.hp)",
            "added", "added(Health)",
            "removed", "removed(Health)",
            "created", "created()",
            "destroyed", "destroyed()");

    private final WorldSession session;
    private final BreakpointsModel model;
    private final TextField text = Widgets.textField("Breakpoint condition", "Health.hp < 0");
    private final Label typo = Widgets.paragraph("", "problem", "typo", "small");

    BreakpointsView(WorldSession session, BreakpointsModel model, BooleanProperty stopsAtExceptions) {
        this.session = session;
        this.model = model;
        ListView<Row> list = new PanelList<>(
                "breakpoints",
                "Breakpoints",
                "Type a condition above, such as changed(Health.hp), or right-click a field in the inspector.");
        list.setItems(model.rows);
        list.setCellFactory(view -> new Cell());

        getChildren().addAll(entry(stopsAtExceptions), typo, list);
        setMinSize(0, 0);
        setVgrow(list, Priority.ALWAYS);
    }

    /** Puts the start of a condition in the box, with the caret where the user continues typing. */
    void propose(String start) {
        text.setText(start);
        // Keys that are already waiting would be taken as shortcuts if the focus came later.
        focus();
        Platform.runLater(() -> {
            if (!text.isFocused()) {
                focus();
            }
        });
    }

    private void focus() {
        text.requestFocus();
        text.end();
    }

    private Node entry(BooleanProperty stopsAtExceptions) {
        text.setId("breakpoint-text");

        text.setTooltip(new Tooltip(FORMS));
        text.setOnAction(event -> add());
        CompletionPopup.forQueries(text, session, WORDS);
        text.textProperty().subscribe(() -> typo.setText(""));
        HBox.setHgrow(text, Priority.ALWAYS);
        ChoiceBox<BreakpointStopMode> stop = Widgets.choice(
                "What a new breakpoint does", model.stop, BreakpointsView::describe, BreakpointStopMode.values());
        stop.setTooltip(new Tooltip("Pause: the tick runs to its end, and the game's window stays alive.\n"
                + "Hold: the game's thread waits right after the system that did it.\nLog: the game runs on."));
        stop.setPrefWidth(86);
        CheckBox exceptions = new CheckBox("Stop at exceptions");
        exceptions.setId("stop-at-exceptions");
        exceptions.setMinWidth(USE_PREF_SIZE);
        exceptions.selectedProperty().bindBidirectional(stopsAtExceptions);
        HBox bar = Widgets.row(
                "debug-bar", text, stop, Widgets.button("Add", "Add the breakpoint", this::add), exceptions);
        return Widgets.enabledWhile(bar, session.editable());
    }

    private static String describe(BreakpointStopMode stop) {
        return switch (stop) {
            case TICK -> "Pause";
            case SYSTEM -> "Hold";
            case NEVER -> "Log";
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are handled here.
    private void add() {
        String typed = text.getText().stripTrailing();
        int indent = typed.length() - typed.stripLeading().length();
        model.add(typed, "").whenComplete((done, failure) -> {
            if (!text.getText().stripTrailing().equals(typed)) {
                return;
            }
            if (failure == null) {
                text.clear();
                return;
            }
            typo.setText(UserFeedback.describe(failure));
            if (UiFutures.cause(failure) instanceof RpcException refusal
                    && refusal.data().get("column") instanceof Num column) {
                text.positionCaret(indent + column.asInt() - 1);
            }
        });
    }

    private final class Cell extends ListCell<Row> {
        private final CheckBox on = new CheckBox();
        private final Label about = Widgets.label("", "muted");
        private final Label count = Widgets.wholeLabel("", "muted");
        private final Label problem = Widgets.label("", "problem");
        private final Button remove = Widgets.iconButton(Feather.X, "Remove", () -> model.remove(getItem()));
        private final HBox line = Widgets.row("frame-row", on, about, problem, Widgets.spacer(), count, remove);

        Cell() {
            setPrefWidth(0);
            on.setMnemonicParsing(false);
            on.disableProperty().bind(Bindings.not(session.editable()));
            on.setOnAction(event -> {
                model.setOn(getItem(), on.isSelected());
                on.setSelected(getItem().on.get());
            });
            itemProperty().flatMap(row -> row.on).orElse(false).subscribe(on::setSelected);
            about.textProperty().bind(itemProperty().flatMap(row -> row.about));
            problem.textProperty().bind(itemProperty().flatMap(row -> row.problem));

            count.textProperty()
                    .bind(itemProperty()
                            .flatMap(row -> row.hits.map(
                                    hits -> (row.stop == BreakpointStopMode.TICK ? "" : describe(row.stop) + " · ")
                                            + DisplayText.count(hits.longValue(), "hit", "hits"))));
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            setGraphic(row == null ? null : line);
            if (row != null) {
                on.setText(row.expr);

                on.setAccessibleText("Break on " + row.expr);
                remove.setAccessibleText("Remove the breakpoint " + row.expr);
            }
        }
    }
}
