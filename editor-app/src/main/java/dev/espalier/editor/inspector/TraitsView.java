package dev.espalier.editor.inspector;

import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.fields.view.Controls;
import dev.espalier.editor.fields.view.SearchPopup;
import dev.espalier.editor.paging.Words;
import dev.espalier.editor.theme.Widgets;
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
final class TraitsView extends HBox {
    private final Inspection inspection;
    private final Traits traits;
    private final Map<BuiltIn, Button> chips = new EnumMap<>(BuiltIn.class);
    private final Button load = new Button("Load", new FontIcon(Feather.DOWNLOAD));

    private final Button related = new Button("", new FontIcon(Feather.LINK));

    TraitsView(Inspection inspection, Runnable showRelations) {
        this.inspection = inspection;
        traits = inspection.traits();
        addChip(BuiltIn.KIND, Feather.BOX);
        addChip(BuiltIn.CLUSTER, Feather.LAYERS);
        load.getStyleClass().add("chip");
        load.setAccessibleText("Load the entity");
        load.setMinWidth(USE_PREF_SIZE);
        load.setOnAction(event -> traits.load());
        related.getStyleClass().add("chip");
        related.setAccessibleText("Show the relations");
        related.setMinWidth(USE_PREF_SIZE);
        Controls.tip(related, related::getAccessibleText);
        related.setOnAction(event -> showRelations.run());
        getChildren().addAll(related, load);
        getStyleClass().add("traits");
    }

    private void addChip(BuiltIn label, Ikon icon) {
        Button chip = new Button("", new FontIcon(icon));
        chip.setMnemonicParsing(false);
        chip.getStyleClass().add("chip");
        chip.setAccessibleText("Set " + Traits.noun(label));
        Controls.tip(chip, chip::getAccessibleText);
        chip.setOnAction(event -> pick(label));
        chips.put(label, chip);
        getChildren().add(chip);
    }

    void refresh() {
        chips.forEach((label, chip) -> {
            List<String> names = traits.names(label);
            boolean none = names.equals(List.of(""));
            chip.setText(names.size() == 1 && !none ? names.get(0) : (none ? "No " : "Mixed ") + Traits.noun(label));
            chip.pseudoClassStateChanged(PseudoClass.getPseudoClass("unset"), none);
            chip.setDisable(!inspection.isEditable());
            Widgets.present(
                    chip, traits.offers(label) && (label != BuiltIn.KIND || traits.unloaded() == Traits.Share.NONE));
        });
        Widgets.present(load, traits.unloaded() != Traits.Share.NONE && !traits.isEvicted());
        int pairs =
                inspection.relations().entries().size() + inspection.relations().unlisted();
        related.setText(Words.number(pairs));
        Widgets.present(related, pairs > 0);
        load.setDisable(!inspection.isEditable());
    }

    void pick(BuiltIn label) {
        CompletableFuture<List<String>> known = traits.known(label);
        new SearchPopup(
                        "Entity " + Traits.noun(label),
                        "Search, or type a new " + Traits.noun(label),
                        text -> known.thenApply(names -> new SearchPopup.Found(
                                traits.options(label, names, text), names.isEmpty() ? "Type a name." : "")))
                .open(this);
    }
}
