package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.panels.fields.view.SearchPopup;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The section of an entity's relations, in both directions. */
final class RelationsView extends VBox {
    /** The data that a line is built from. The line is kept for as long as this is the same. */
    private record LineKey(
            List<String> key,
            List<String> titles,
            boolean incoming,
            @Nullable FieldModel data) {}

    private final InspectionModel inspection;
    private final RelationsModel model;
    private final ChangeHighlighter flashes;
    private final Button add = Widgets.toolButton(Feather.PLUS, "Add relation", this::openAdder);
    private final HBox heading;
    private final VBox lines = new VBox();
    private final Hyperlink more = new Hyperlink();
    private final VBox body = new VBox(lines, more);
    private final Map<LineKey, Line> built = new HashMap<>();
    private final Consumer<Node> reveal;

    /** The relation and the target that were just chosen, until their line is there to scroll to. */
    private List<String> awaited = List.of();

    RelationsView(InspectionModel inspection, ChangeHighlighter flashes, Consumer<Node> reveal) {
        this.inspection = inspection;
        this.reveal = reveal;
        this.model = inspection.relations();
        this.flashes = flashes;
        Label title = new Label("Relations", new FontIcon(Feather.LINK));
        title.getStyleClass().addAll("section-title", "relations-title");
        title.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(title, Priority.ALWAYS);
        heading = Widgets.row("heading", title, add);
        more.setOnAction(event -> model.showMore());
        body.getStyleClass().add("body");
        getStyleClass().add("section");
        getChildren().addAll(heading, body);
    }

    void refresh() {
        Widgets.present(this, inspection.traits().offers(BuiltInComponent.PAIRS));
        add.setDisable(!inspection.traits().canChange());
        Map<LineKey, Line> shown = new LinkedHashMap<>();
        for (RelationsModel.Entry entry : model.entries()) {
            List<String> key = entry.link().key();
            LineKey look = new LineKey(key, key.stream().map(model::title).toList(), entry.incoming(), entry.data());
            shown.put(look, built.computeIfAbsent(look, first -> new Line(entry)));
        }
        built.keySet().retainAll(shown.keySet());
        shown.values().forEach(Line::refresh);
        if (!lines.getChildren().equals(List.copyOf(shown.values()))) {
            lines.getChildren().setAll(shown.values());
        }
        more.setText(DisplayText.number(model.unlisted()) + " more…");
        Widgets.present(more, model.unlisted() > 0);
        Widgets.present(body, !shown.isEmpty());
        for (Line line : shown.values()) {
            if (line.pair.equals(awaited)) {
                awaited = List.of();
                reveal.accept(line);
            }
        }
    }

    /** Asks for the relation, and then for its target. */
    void openAdder() {
        CompletableFuture<List<String>> known = model.known();
        new SearchPopup(
                        "Relation",
                        "Relation, such as Opens",
                        text -> known.thenCompose(names -> model.relations(names, text, this::askForTarget)))
                .open(heading);
    }

    private void askForTarget(String relation) {
        new SearchPopup(
                        "Relation target",
                        "Target of " + inspection.foundName(relation) + ": name, handle or /path",
                        text -> model.targets(text, target -> {
                            awaited = List.of(relation, target);
                            model.add(relation, target);
                        }))
                .open(heading);
    }

    /** Reads as a sentence: "Opens → Door" here, and "Key Opens → this" there. */
    private final class Line extends VBox {
        private final List<String> pair;
        private final Button remove;
        private final @Nullable FieldRow data;

        Line(RelationsModel.Entry entry) {
            InspectedRelation link = entry.link();
            pair = List.of(link.relation(), link.target());

            String name = entry.incoming()
                    ? model.title(link.relation()) + " from " + model.title(link.source())
                    : model.describe(link);
            remove = Widgets.toolButton(Feather.X, "Remove " + name, () -> model.remove(link));
            HBox line = Widgets.row("relation");
            if (entry.incoming()) {
                line.getChildren().add(end(link.source()));
            }

            line.getChildren()
                    .addAll(
                            end(link.relation()),
                            new FontIcon(Feather.ARROW_RIGHT),
                            entry.incoming() ? Widgets.wholeLabel("this", "self") : end(link.target()),
                            Widgets.spacer(),
                            remove);

            getChildren().add(line);
            FieldModel fields = entry.data();
            data = fields == null ? null : new FieldRow(fields, 1, flashes);
            if (data != null) {
                getChildren().add(data);
            }
        }

        private Labeled end(String end) {
            if (!InspectedRelation.isEntity(end)) {
                return new Label(end);
            }
            Hyperlink link = new Hyperlink(DisplayText.oneLine(model.title(end)));
            link.setAccessibleText("Go to " + link.getText());
            Widgets.tip(link, () -> link.getAccessibleText() + " (" + end + ")");
            link.setOnAction(event -> inspection.jumpTo(end));
            return link;
        }

        void refresh() {
            remove.setDisable(!inspection.isEditable());
            if (data != null) {
                data.refresh();
            }
        }
    }
}
