package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.tweak.TweakSet;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.IntegerBinding;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The part of the Keep Changes card that lists the edits which no scene can hold. */
public final class KeepTweaksSection {
    private static final int MAX_NAMED_STEPS = 3;

    private final TweakService service;
    private final LiveDocument live;
    private final PendingTweaks pending;
    private final TweakListView list;
    private final ComboBox<String> name = Widgets.named(new ComboBox<>(), "Set of tweaks");

    private KeepTweaksSection(TweakService service, LiveDocument live, PendingTweaks pending, List<TweakSet> sets) {
        this.service = service;
        this.live = live;
        this.pending = pending;
        list = new TweakListView(live.session(), pending.rows());
        name.setEditable(true);
        name.getItems().setAll(sets.stream().map(TweakSet::name).toList());
        name.setValue(sets.stream()
                .filter(TweakSet::enabled)
                .map(TweakSet::name)
                .findFirst()
                .orElse("Tuning"));
    }

    public static CompletableFuture<KeepTweaksSection> of(TweakService service, LiveDocument live) {
        return service.pending(live)
                .thenCombine(
                        service.sets(live), (pending, sets) -> new KeepTweaksSection(service, live, pending, sets));
    }

    public boolean isEmpty() {
        return pending.rows().isEmpty();
    }

    /** Says which steps no tweak can make again; the empty text if there are none. */
    public String omissions() {
        List<String> steps = pending.partialSteps();
        return steps.isEmpty()
                ? ""
                : "A tweak sets plain values, so it cannot keep all of: "
                        + String.join(", ", steps.subList(0, Math.min(MAX_NAMED_STEPS, steps.size())))
                        + (steps.size() > MAX_NAMED_STEPS ? ", and others." : ".");
    }

    public Node node() {
        HBox controls = new HBox(8, Widgets.label("Set"), name, Widgets.spacer());
        controls.getChildren().addAll(list.copyButtons());
        controls.setAlignment(Pos.CENTER_LEFT);
        controls.setPadding(new Insets(0, 12, 0, 12));
        Label refusal = Widgets.note("A set's name has letters, digits, spaces, - and _.", TweakListView.WIDTH);
        refusal.visibleProperty().bind(refused());
        refusal.managedProperty().bind(refusal.visibleProperty());
        return new VBox(
                10,
                Widgets.note(
                        "The game's code made these entities and objects. The ticked edits are kept as tweaks, which"
                                + " the editor applies again at each launch, to every entity that matches.",
                        TweakListView.WIDTH),
                list,
                controls,
                refusal);
    }

    public IntegerBinding tickedCount() {
        return list.tickedCount();
    }

    /** Whether the ticked rows cannot be kept under the name that was typed. */
    public BooleanBinding refused() {
        return Bindings.createBooleanBinding(
                        () -> !TweakFiles.isName(typedName()), name.getEditor().textProperty(), name.valueProperty())
                .and(tickedCount().greaterThan(0));
    }

    private String typedName() {
        // The editor has the value only once the box has its skin.
        return (name.getSkin() == null ? name.getValue() : name.getEditor().getText()).strip();
    }

    public void tickAll(boolean ticked) {
        pending.rows().forEach(row -> row.ticked.set(ticked));
    }

    public CompletableFuture<?> keep() {
        return list.ticked().isEmpty()
                ? CompletableFuture.completedFuture(true)
                : service.keep(
                        live,
                        typedName(),
                        list.ticked().stream().map(TweakRow::tweak).toList());
    }
}
