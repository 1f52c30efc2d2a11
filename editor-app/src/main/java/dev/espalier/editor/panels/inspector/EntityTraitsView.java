package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.view.FieldWidgets;
import dev.espalier.editor.panels.fields.view.SearchPopup;
import dev.espalier.editor.ui.paging.ListText;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The line of the header that holds the kind and the cluster. */
final class EntityTraitsView extends HBox {
    private final InspectionModel inspection;
    private final EntityTraitsModel traits;
    private final Map<BuiltInComponent, Button> chips = new EnumMap<>(BuiltInComponent.class);
    private final Button load = new Button("Load", new FontIcon(Feather.DOWNLOAD));

    private final Button related = new Button("", new FontIcon(Feather.LINK));

    EntityTraitsView(InspectionModel inspection, Runnable showRelations) {
        this.inspection = inspection;
        traits = inspection.traits();
        addChip(BuiltInComponent.KIND, Feather.BOX);
        addChip(BuiltInComponent.CLUSTER, Feather.LAYERS);
        load.getStyleClass().add("chip");
        load.setAccessibleText("Load the entity");
        load.setMinWidth(USE_PREF_SIZE);
        load.setOnAction(event -> traits.load());
        related.getStyleClass().add("chip");
        related.setAccessibleText("Show the relations");
        related.setMinWidth(USE_PREF_SIZE);
        FieldWidgets.tip(related, related::getAccessibleText);
        related.setOnAction(event -> showRelations.run());
        getChildren().addAll(related, load);
        getStyleClass().add("traits");
    }

    private void addChip(BuiltInComponent label, Ikon icon) {
        Button chip = new Button("", new FontIcon(icon));
        chip.setMnemonicParsing(false);
        chip.getStyleClass().add("chip");
        chip.setAccessibleText("Set " + EntityTraitsModel.noun(label));
        FieldWidgets.tip(chip, chip::getAccessibleText);
        chip.setOnAction(event -> pick(label));
        chips.put(label, chip);
        getChildren().add(chip);
    }

    void refresh() {
        chips.forEach((label, chip) -> {
            List<String> names = traits.names(label);
            boolean none = names.equals(List.of(""));
            chip.setText(
                    names.size() == 1 && !none
                            ? names.get(0)
                            : (none ? "No " : "Mixed ") + EntityTraitsModel.noun(label));
            chip.pseudoClassStateChanged(PseudoClass.getPseudoClass("unset"), none);
            chip.setDisable(!inspection.isEditable());
            CommonWidgets.present(
                    chip,
                    traits.offers(label)
                            && (label != BuiltInComponent.KIND || traits.unloaded() == EntityTraitsModel.Share.NONE));
        });
        CommonWidgets.present(load, traits.unloaded() != EntityTraitsModel.Share.NONE && !traits.isEvicted());
        int pairs =
                inspection.relations().entries().size() + inspection.relations().unlisted();
        related.setText(ListText.number(pairs));
        CommonWidgets.present(related, pairs > 0);
        load.setDisable(!inspection.isEditable());
    }

    void pick(BuiltInComponent label) {
        CompletableFuture<List<String>> known = traits.known(label);
        new SearchPopup(
                        "Entity " + EntityTraitsModel.noun(label),
                        "Search, or type a new " + EntityTraitsModel.noun(label),
                        text -> known.thenApply(names -> new SearchPopup.Found(
                                traits.options(label, names, text), names.isEmpty() ? "Type a name." : "")))
                .open(this);
    }
}
