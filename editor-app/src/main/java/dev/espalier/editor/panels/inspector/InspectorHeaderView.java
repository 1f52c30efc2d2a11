package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.view.FieldTextBox;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.client.RpcResults.Detail;
import dev.espalier.inspector.internal.client.RpcResults.Step;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An entity's name, handle and ancestors, or the size of a larger selection. */
final class InspectorHeaderView extends VBox {
    private static final int CRUMBS = 3;

    private final InspectionModel inspection;
    private final FieldTextBox name;
    private final Button handle = new Button("", new FontIcon(Feather.COPY));
    private final WorldStateCheckBox enabled;
    private final EntityTraitsView traits;
    private final HBox identity;
    private final Label count = Widgets.paragraph("", "count");
    private final Label problem = Widgets.paragraph("", "problem");
    private final HBox crumbs = new HBox();
    private List<Step> ancestors = List.of();

    InspectorHeaderView(InspectionModel inspection, Runnable showRelations) {
        this.inspection = inspection;
        name = new FieldTextBox(inspection.name(), new TextField());
        name.control().getStyleClass().add("entity-name");
        name.setEmptyPrompt("Unnamed");
        handle.getStyleClass().addAll("flat", "handle");
        handle.setAccessibleText("Copy handle");
        handle.setMinWidth(USE_PREF_SIZE);
        Widgets.tip(handle, () -> "Copy the handle");
        handle.setOnAction(event -> {
            TextClipboard.copy(handle.getText());
            inspection.session().announce("Copied " + handle.getText());
        });
        identity = new HBox(name.control(), handle);
        identity.getStyleClass().add("identity");
        HBox.setHgrow(name.control(), Priority.ALWAYS);
        crumbs.getStyleClass().add("crumbs");
        getStyleClass().add("entity-header");
        setMinHeight(USE_PREF_SIZE);
        enabled = new WorldStateCheckBox(
                "Entity enabled",
                "Systems skip a disabled entity. Also switches all below it.",
                inspection.traits()::setEnabled);
        traits = new EntityTraitsView(inspection, showRelations);
        HBox top = new HBox(enabled, identity, count);
        top.getStyleClass().add("identity");
        HBox.setHgrow(identity, Priority.ALWAYS);
        getChildren().addAll(top, problem, crumbs, traits);
    }

    void refresh() {
        List<Detail> details = inspection.subjects().details();
        int selected = inspection.subjects().isCapped()
                ? inspection.subjects().entities().size()
                : details.size();
        Widgets.present(identity, selected == 1);
        count.setText(selected == 1 ? "" : String.format(Locale.ROOT, "%,d entities", selected));
        problem.setText(inspection.name().problem());
        Widgets.present(enabled, inspection.traits().offers(BuiltInComponent.DISABLED));
        enabled.show(inspection.traits().enabled(), inspection.traits().canChange());
        traits.refresh();
        name.refresh();
        handle.setText(details.get(0).entity());
        List<Step> path = details.get(0).path();
        List<Step> above = selected == 1 && path.size() > 1 ? path : List.of();
        Widgets.present(crumbs, !above.isEmpty());
        if (!above.equals(ancestors)) {
            ancestors = above;
            showCrumbs();
        }
    }

    void pick(BuiltInComponent label) {
        traits.pick(label);
    }

    private void showCrumbs() {
        crumbs.getChildren().clear();
        int first = Math.max(0, ancestors.size() - 1 - CRUMBS);
        if (first > 0) {
            crumb("…", ancestors.get(first - 1));
        }
        for (Step step : ancestors.subList(first, ancestors.size())) {
            crumb(title(step), step);
        }
    }

    private void crumb(String text, Step step) {
        if (!crumbs.getChildren().isEmpty()) {
            crumbs.getChildren().add(new FontIcon(Feather.CHEVRON_RIGHT));
        }
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setAccessibleText("Go to " + title(step));
        Widgets.tip(link, () -> link.getAccessibleText());
        link.setOnAction(event -> inspection.jumpTo(step.entity()));
        crumbs.getChildren().add(link);
    }

    private static String title(Step step) {
        return step.name() == null ? step.entity() : step.name();
    }
}
