package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.SystemQueries;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.view.CollectionPager;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The queries that one system holds, each with a page of the entities that it matches now. */
final class SystemQueryView extends VBox {
    private static final int PAGE = 8;

    private final WorldSession session;
    private final LatestSubscription queries = new LatestSubscription();
    private List<Matches> shown = List.of();

    SystemQueryView(WorldSession session) {
        this.session = session;
        getStyleClass().add("system-queries");
    }

    /** Null stops following. */
    void follow(@Nullable String system) {
        show(List.of(), "");
        queries.restart(
                system != null,
                () -> session.watch(
                        new SystemQueries(Objects.requireNonNull(system)),
                        found -> show(found, "None of its fields holds a query."),
                        error -> show(List.of(), ObjectTree.explain(error))));
    }

    private void show(List<String> found, String whenEmpty) {
        shown.forEach(matches -> matches.subscription.close());
        shown = found.stream().map(Matches::new).toList();
        getChildren().setAll(shown.isEmpty() ? List.of(Widgets.paragraph(whenEmpty, "muted")) : shown);
    }

    private final class Matches extends VBox {
        final LatestSubscription subscription = new LatestSubscription();
        private final String query;
        private final Label count = Widgets.paragraph("", "muted");
        private final VBox entities = new VBox();
        private final CollectionPager pager;
        private List<String> listed = List.of();

        Matches(String query) {
            this.query = query;
            pager = new CollectionPager("Entities of " + query, PAGE, this::turnTo, text -> {});
            Widgets.present(pager, false);
            Label text = Widgets.named(
                    Widgets.stretch(Widgets.paragraph(query.isEmpty() ? "Every entity" : query, "query")),
                    "Query " + query);
            getChildren()
                    .addAll(
                            Widgets.row(
                                    "parts",
                                    text,
                                    Widgets.toolButton(
                                            Feather.COPY, "Copy the query " + query, () -> TextClipboard.copy(query))),
                            count,
                            entities,
                            pager);
            turnTo(0);
        }

        private void turnTo(int position) {
            int first = Math.max(0, position) / PAGE * PAGE;
            subscription.set(session.watch(
                    new WorldQuery(query, first, PAGE, null),
                    page -> show(first, page),
                    error -> count.setText(ObjectTree.explain(error))));
        }

        private void show(int first, RowPage<QueryRow> page) {
            if (first > 0 && page.rows().isEmpty()) {
                turnTo(page.total() - 1);
                return;
            }
            count.setText(DisplayText.count(page.total(), "entity", "entities"));
            pager.show(first, page.rows().size(), page.total());
            Widgets.present(pager, page.total() > PAGE);
            List<String> now = page.rows().stream().map(this::titleOf).toList();
            if (!now.equals(listed)) {
                listed = now;
                entities.getChildren()
                        .setAll(page.rows().stream().map(this::button).toList());
            }
        }

        private String titleOf(QueryRow row) {
            return row.name() == null ? row.entity() : row.name() + "  " + row.entity();
        }

        private Button button(QueryRow row) {
            Button button = Widgets.button(
                    Feather.CROSSHAIR, titleOf(row), () -> session.selection().jumpTo(row.entity()), "flat");
            button.setMnemonicParsing(false);
            return button;
        }
    }
}
