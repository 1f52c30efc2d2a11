package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.fields.BlankValues;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.panels.inspector.AddableTypes.Offer;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Adds a component to every inspected entity that lacks it, or a global to the world. */
final class ComponentAdder {
    private final InspectionModel inspection;
    private String problem = "";

    ComponentAdder(InspectionModel inspection) {
        this.inspection = inspection;
    }

    /** Why the last addition was refused, or the empty string. */
    String problem() {
        return problem;
    }

    CompletableFuture<Set<String>> pools() {
        return inspection
                .session()
                .call(new WorldPools())
                .thenApply(pools -> pools.stream().map(PoolRow::name).collect(Collectors.toSet()))
                .exceptionally(onlyTheOrderSuffers -> Set.of());
    }

    List<Offer> offers(String text, Set<String> pools) {
        // A type may be a global many times, under different names; and some unwatched entity may lack any type.
        Set<String> present = inspection.subjects().isGlobals()
                        || inspection.subjects().isCapped()
                ? Set.of()
                : inspection.components().stream().map(ComponentModel::name).collect(Collectors.toSet());
        return AddableTypes.search(inspection.schema(), text, present, pools, inspection.isFile());
    }

    /**
     * Completes with the new section's name.
     *
     * @param label a global's name, or the empty string
     */
    CompletableFuture<String> add(Offer offer, String label) {
        String name = label.isBlank() ? offer.name() : offer.name() + "#" + label.strip();
        TypeDef type = inspection.schema().find(offer.name());
        Value value = type == null || type.form() == TypeDef.Form.STRUCT
                ? Value.struct().build()
                : BlankValues.of(inspection.schema(), new Kind.Named(type.name()));
        inspection.folds().setOpen(offer.name(), true);
        return inspection
                .writer()
                .rewrite("Add " + name, target -> {
                    if (!target.components().has(name)) {
                        Edit put = Edit.put(target.entity(), name, value);
                        return List.of(
                                offer.isNew() ? Edit.fromValue(put.toValue().with("untyped", Value.of(true))) : put);
                    }
                    if (inspection.subjects().isGlobals()) {
                        throw EditFailures.refusal(
                                "there is already a global " + name + "; give the new one another name");
                    }
                    return List.of();
                })
                .whenComplete((done, failure) -> {
                    problem = failure == null ? "" : EditFailures.explain(failure);
                    inspection.changed();
                })
                .thenApply(done -> name);
    }
}
