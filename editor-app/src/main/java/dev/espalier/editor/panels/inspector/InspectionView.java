package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.SearchPopup;
import dev.espalier.editor.panels.inspector.AddableTypes.Offer;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The header, the sections and the "add" button of one inspection. */
final class InspectionView extends VBox {
    private final InspectionModel inspection;
    private final ChangeHighlighter flashes;
    private final boolean globals;
    private final InspectorHeaderView header;
    private final RelationsView relations;
    private final OverridesView overrides;
    private final Label absence = Widgets.paragraph("", "absence");
    private final Label notes = Widgets.paragraph("", "notes");
    private final Label empty = Widgets.paragraph("", "hint");
    private final Label refusal = Widgets.paragraph("", "problem");
    private final VBox sections = new VBox();
    private final ScrollPane scroll = new ScrollPane();
    private final Button add;
    private final VBox footer;
    private final Map<ComponentModel, ComponentView> views = new HashMap<>();

    InspectionView(InspectionModel inspection, ChangeHighlighter flashes) {
        this.inspection = inspection;
        this.flashes = flashes;
        globals = inspection.subjects().isGlobals();
        relations = new RelationsView(inspection, flashes, this::scrollTo);
        header = new InspectorHeaderView(inspection, () -> scrollTo(relations));
        String adding = globals ? "Add global" : "Add component";
        add = Widgets.named(Widgets.stretch(Widgets.button(Feather.PLUS, adding, this::openAdder)), adding);
        footer = Widgets.styled(new VBox(refusal, add), "footer");
        overrides = new OverridesView(inspection);
        VBox content = new VBox(overrides, sections, empty, relations);
        content.setMinWidth(0);
        scroll.setContent(content);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroll.setAccessibleText(globals ? "Globals" : "Components");
        scroll.setMinHeight(0);
        scroll.viewportBoundsProperty().subscribe((before, now) -> keepTop(before.getHeight(), now.getHeight()));
        absence.setMaxHeight(Double.MAX_VALUE);
        setVgrow(scroll, Priority.ALWAYS);
        setVgrow(absence, Priority.ALWAYS);
        setMinWidth(0);
        getChildren().addAll(header, notes, absence, inspection.expansions().callSection(), scroll, footer);
    }

    void refresh() {
        boolean present = inspection.absence().isEmpty();
        absence.setText(inspection.absence());
        notes.setText(present ? String.join("\n", inspection.notes()) : "");
        empty.setText(
                inspection.components().isEmpty() && inspection.traits().unloaded() == EntityTraitsModel.Share.NONE
                        ? emptyHint()
                        : "");
        refusal.setText(inspection.adder().problem());
        Widgets.present(header, present && !globals);
        Widgets.present(scroll, present);
        Widgets.present(footer, present && inspection.changesComponents());
        add.setDisable(!inspection.traits().canChange());
        if (header.isVisible()) {
            header.refresh();
        }
        Widgets.present(inspection.expansions().callSection(), present);
        inspection.expansions().refreshForm();
        relations.refresh();
        overrides.refresh();
        views.keySet().retainAll(inspection.components());
        List<ComponentView> shown = inspection.components().stream()
                .map(model -> views.computeIfAbsent(model, key -> new ComponentView(key, flashes)))
                .toList();
        shown.forEach(ComponentView::refresh);
        if (!sections.getChildren().equals(shown)) {
            sections.getChildren().setAll(shown);
        }
    }

    /** Clicking through entities of one sort keeps the same fields in sight. */
    void scrollLike(InspectionView other) {
        if (other.scroll.getVvalue() > 0 && names().equals(other.names())) {
            applyCss();
            getParent().layout();
            scroll.setVvalue(other.scroll.getVvalue());
        }
    }

    private List<String> names() {
        return inspection.components().stream().map(ComponentModel::name).toList();
    }

    private String emptyHint() {
        if (globals) {
            return "This world has no globals. Add one below.";
        }
        return inspection.subjects().details().size() > 1
                ? "These entities share no component. Add one to all of them below."
                : "This entity has no components. Add one below.";
    }

    /** Opens the picker of a relation, a kind or a cluster. */
    void pick(BuiltInComponent feature) {
        if (feature == BuiltInComponent.PAIRS) {
            scrollTo(relations);
            layout();
            relations.openAdder();
        } else {
            header.pick(feature);
        }
    }

    void openAdder() {
        if (add.isDisabled()) {
            inspection.session().announce("Load the entity before adding to it");
            return;
        }
        ComponentAdder adder = inspection.adder();
        CompletableFuture<Set<String>> pools = adder.pools();
        TextField label = Widgets.textField("Global name", "Name (optional)");
        SearchPopup popup = new SearchPopup(
                globals ? "Global type" : "Component type",
                inspection.isFile() ? "Search, or type a new name" : "Search types",
                text -> pools.thenApply(known -> new SearchPopup.Found(
                        adder.offers(text, known).stream()
                                .map(offer -> new SearchPopup.Option(
                                        offer.name(), offer.detail(), () -> add(offer, label.getText())))
                                .toList(),
                        "")));
        if (globals) {
            popup.addField(label);
        }
        popup.open(add);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The adder keeps a refusal for the footer.
    private void add(Offer offer, String label) {
        inspection
                .adder()
                .add(offer, label)
                .thenAccept(name -> views.forEach((model, view) -> {
                    if (model.name().equals(name)) {
                        scrollTo(view);
                    }
                }));
    }

    void reveal(String component) {
        for (ComponentModel model : List.copyOf(views.keySet())) {
            if (model.name().equals(component)) {
                model.setOpen(true);
                refresh();
                getParent().applyCss();
                getParent().layout();
                Optional.ofNullable(views.get(model)).ifPresent(this::scrollTo);
            }
        }
    }

    /** A scroll pane keeps its position as a fraction, so the fields would shift when a banner appears or goes. */
    private void keepTop(double heightBefore, double heightNow) {
        double whole = scroll.getContent().getLayoutBounds().getHeight();
        if (heightBefore != heightNow && whole > Math.max(heightBefore, heightNow)) {
            scroll.setVvalue(Math.min(1, scroll.getVvalue() * (whole - heightBefore) / (whole - heightNow)));
        }
    }

    private void scrollTo(Node view) {
        applyCss();
        layout();
        double hidden = scroll.getContent().getLayoutBounds().getHeight()
                - scroll.getViewportBounds().getHeight();
        if (hidden > 0) {
            double top =
                    scroll.getContent().sceneToLocal(view.localToScene(0, 0)).getY();
            scroll.setVvalue(Math.min(1, top / hidden));
        }
    }
}
