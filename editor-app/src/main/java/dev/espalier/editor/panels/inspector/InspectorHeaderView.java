package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.view.FieldTextBox;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An entity's name, handle and ancestors, or the size of a larger selection. */
final class InspectorHeaderView extends VBox {

    private final InspectionModel inspection;
    private final FieldTextBox name;
    private final Button handle = new Button("", new FontIcon(Feather.COPY));
    private final WorldStateCheckBox enabled;
    private final EntityTraitsView traits;
    private final HBox identity;
    private final Label count = Widgets.paragraph("", "count");
    private final Label problem = Widgets.paragraph("", "problem");
    private final AncestorBar ancestors;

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
        identity = Widgets.row("identity", name.control(), handle);
        HBox.setHgrow(name.control(), Priority.ALWAYS);
        ancestors = new AncestorBar(inspection::jumpTo);
        getStyleClass().add("entity-header");
        setMinHeight(USE_PREF_SIZE);
        enabled = new WorldStateCheckBox(
                "Entity enabled",
                "Systems skip a disabled entity. Also switches all below it.",
                inspection.traits()::setEnabled);
        traits = new EntityTraitsView(inspection, showRelations);

        HBox.setHgrow(identity, Priority.ALWAYS);
        getChildren().addAll(Widgets.row("identity", enabled, identity, count), problem, ancestors, traits);
    }

    void refresh() {
        List<EntityDetail> details = inspection.subjects().details();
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
        List<PathStep> path = details.get(0).path();
        ancestors.show(selected == 1 && path.size() > 1 ? path : List.of());
    }

    void pick(BuiltInComponent label) {
        traits.pick(label);
    }
}
