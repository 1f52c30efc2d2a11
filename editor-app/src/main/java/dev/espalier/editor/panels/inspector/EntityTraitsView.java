package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.view.SearchPopup;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The line of the header that holds the kind and the cluster. */
final class EntityTraitsView extends HBox {
    private final InspectionModel inspection;
    private final EntityTraitsModel traits;
    private final Map<BuiltInComponent, Button> chips = new EnumMap<>(BuiltInComponent.class);
    private final Button load;

    private final Button related;

    EntityTraitsView(InspectionModel inspection, Runnable showRelations) {
        this.inspection = inspection;
        traits = inspection.traits();
        addChip(BuiltInComponent.KIND, Feather.BOX);
        addChip(BuiltInComponent.CLUSTER, Feather.LAYERS);
        load = Widgets.named(Widgets.button(Feather.DOWNLOAD, "Load", traits::load, "chip"), "Load the entity");
        related = Widgets.named(Widgets.button(Feather.LINK, "", showRelations, "chip"), "Show the relations");
        Widgets.tip(related, related::getAccessibleText);
        getChildren().addAll(related, load);
        getStyleClass().add("traits");
    }

    private void addChip(BuiltInComponent label, Ikon icon) {
        Button chip = Widgets.button(icon, "", () -> pick(label), "chip");
        chip.setMinWidth(USE_COMPUTED_SIZE);
        Widgets.tip(Widgets.named(chip, "Set " + EntityTraitsModel.noun(label)), chip::getAccessibleText);
        chips.put(label, chip);
        getChildren().add(Widgets.styled(new HBox(chip), "trait"));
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
            Widgets.present(
                    chip,
                    traits.offers(label)
                            && (label != BuiltInComponent.KIND || traits.unloaded() == EntityTraitsModel.Share.NONE));
            // A layout's style sheet hides the holder, since code and a sheet cannot share one node's visibility.
            chip.getParent().pseudoClassStateChanged(PseudoClass.getPseudoClass("unused"), none || !chip.isVisible());
        });
        Widgets.present(load, traits.unloaded() != EntityTraitsModel.Share.NONE && !traits.isEvicted());
        int pairs =
                inspection.relations().entries().size() + inspection.relations().unlisted();
        related.setText(DisplayText.number(pairs));
        Widgets.present(related, pairs > 0);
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
