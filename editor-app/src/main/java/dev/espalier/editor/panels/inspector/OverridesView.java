package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The strip that says which prefab an entity comes from, and unfolds to the instance's overrides. */
final class OverridesView extends VBox {
    private static final int MAX_ROWS = 50;
    private static final String FOLD = "#overrides";

    private final InspectionModel inspection;
    private final OverridesModel model;
    private final Label kind = Widgets.wholeLabel("", "muted");
    private final Hyperlink prefab = new Hyperlink();
    private final FontIcon arrow = new FontIcon(Feather.CHEVRON_RIGHT);
    private final Button count = new Button("", arrow);
    private final Label problem = Widgets.paragraph("", "problem");
    private final VBox rows = new VBox();
    private final Button revertAll;
    private final Button applyAll;
    private final Button unpack;
    private final VBox body;
    private List<Object> shown = List.of();

    OverridesView(InspectionModel inspection) {
        this.inspection = inspection;
        model = inspection.overrides();
        kind.setGraphic(Widgets.styled(new FontIcon(Feather.BOX), "prefab-icon"));
        prefab.setAccessibleText("Open the prefab");
        Widgets.tip(prefab, prefab::getAccessibleText);
        prefab.setOnAction(event -> model.open());
        count.getStyleClass().addAll("flat", "override-count");
        count.setAccessibleText("Show or hide the overrides");
        count.setMinWidth(USE_PREF_SIZE);
        count.setOnAction(event -> {
            inspection.folds().setOpen(FOLD, !isOpen());
            inspection.changed();
        });
        unpack = button(Feather.SCISSORS, "Unpack", "Turn the instance into plain entities", model::unpack);
        revertAll = button(
                Feather.ROTATE_CCW,
                "Revert all",
                "Drop every override but the name and the position",
                model::revertAll);
        applyAll = button(
                Feather.UPLOAD,
                "Apply all",
                "Write the overrides into the prefab's file, for every instance",
                model::applyAll);
        body = new VBox(rows, Widgets.row("line", unpack, Widgets.spacer(), revertAll, applyAll));
        getStyleClass().add("overrides");
        getChildren().addAll(Widgets.row("line", kind, prefab, Widgets.spacer(), count), problem, body);
    }

    private static Button button(Ikon icon, String text, String tip, Runnable action) {
        return Widgets.tip(Widgets.named(Widgets.button(icon, text, action, "chip"), text), () -> tip);
    }

    private boolean isOpen() {
        return inspection.folds().isOpen(FOLD, false);
    }

    void refresh() {
        Widgets.present(this, model.isInstance());
        List<OverridesModel.Entry> entries = model.entries();
        kind.setText(model.isRoot() ? "Instance of" : "Part of");
        prefab.setText(model.title());
        count.setText(entries.isEmpty() ? "No overrides" : DisplayText.count(entries.size(), "override", "overrides"));
        Widgets.setIcon(arrow, isOpen() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
        problem.setText(model.problem());
        Widgets.present(body, isOpen());
        unpack.setDisable(!model.canUnpack());
        revertAll.setDisable(!model.canRevert() || entries.isEmpty());
        applyAll.setDisable(!model.canApply() || entries.isEmpty());
        // A game changes the values in every frame, and a button that is made anew cannot be clicked.
        List<Object> now = List.of(
                isOpen()
                        ? entries.stream()
                                .map(entry -> List.of(entry.row().choice(), entry.title(""), entry.detail()))
                                .toList()
                        : List.of(),
                model.canRevert(),
                model.canApply());
        if (!now.equals(shown)) {
            shown = now;
            rows.getChildren()
                    .setAll(entries.stream()
                            .limit(isOpen() ? MAX_ROWS : 0)
                            .map(this::row)
                            .toList());
            if (entries.size() > MAX_ROWS) {
                rows.getChildren().add(Widgets.label("and " + (entries.size() - MAX_ROWS) + " more", "muted"));
            }
        }
    }

    private Node row(OverridesModel.Entry entry) {
        String title = entry.title(model.entity());
        Label name = Widgets.label(title);
        Widgets.tip(name, () -> title + " " + entry.detail());
        Label detail = Widgets.stretch(Widgets.label(entry.detail(), "muted"));

        Button revert = Widgets.toolButton(Feather.ROTATE_CCW, "Revert " + title, () -> model.revert(entry));
        Button apply =
                Widgets.toolButton(Feather.UPLOAD, "Apply " + title + " to the prefab", () -> model.apply(entry));
        revert.setDisable(!model.canRevert());
        apply.setDisable(!model.canApply(entry));
        return Widgets.row("line", name, detail, revert, apply);
    }
}
