package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ClusterStatus;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldClusters;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.view.SearchPopup.Option;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The state of the inspected entities apart from their components: enabled or not, kind and cluster. */
final class EntityTraitsModel {
    private static final int SAMPLE = 2000;

    /** Whether all of the subjects have something, some, or none. */
    enum Share {
        ALL,
        SOME,
        NONE
    }

    private final InspectionModel inspection;

    EntityTraitsModel(InspectionModel inspection) {
        this.inspection = inspection;
    }

    boolean offers(BuiltInComponent feature) {
        return !inspection.subjects().isGlobals() && feature.isIn(inspection.schema());
    }

    private Share share(Predicate<Value.Struct> test) {
        List<EntityDetail> details = inspection.subjects().details();
        long count = details.stream().map(EntityDetail::components).filter(test).count();
        return count == 0 ? Share.NONE : count == details.size() ? Share.ALL : Share.SOME;
    }

    Share enabled() {
        return share(components -> !BuiltInComponent.DISABLED.isOn(components));
    }

    Share enabled(String component) {
        TypeDef type = inspection.schema().find(component);
        return share(components -> BuiltInComponent.DISABLED_COMPONENTS.items(components, "types").stream()
                .noneMatch(
                        name -> type != null && type.equals(inspection.schema().find(name.asText()))));
    }

    Share unloaded() {
        return share(BuiltInComponent.UNLOADED::isOn);
    }

    /** A value that is given to an unloaded entity would replace the one stored when it was unloaded. */
    boolean canChange() {
        return inspection.isEditable() && unloaded() == Share.NONE;
    }

    /** Whether the game has moved a subject's components to a file, from which only it can load them. */
    boolean isEvicted() {
        return share(BuiltInComponent.EVICTED::isOn) != Share.NONE;
    }

    /** Also applies to all descendants of the inspected entities. */
    void setEnabled(boolean on) {
        inspection.change(
                on ? "Enable" : "Disable",
                target -> List.of(on ? Edit.enable(target.entity()) : Edit.disable(target.entity())));
    }

    void setEnabled(String component, boolean on) {
        inspection.change(
                (on ? "Enable " : "Disable ") + component,
                target -> target.components().has(component)
                        ? List.of(
                                on ? Edit.enable(target.entity(), component) : Edit.disable(target.entity(), component))
                        : List.of());
    }

    void load() {
        inspection.change(
                "Load",
                target -> List.of(Edit.fromValue(Value.struct()
                        .put("op", "load")
                        .put("entities", Value.items(List.of(Value.of(target.entity()))))
                        .build())));
    }

    /** The distinct kinds or clusters of the subjects; the empty string stands for none. */
    List<String> names(BuiltInComponent label) {
        return inspection.subjects().details().stream()
                .map(detail -> nameIn(label, detail.components()))
                .distinct()
                .toList();
    }

    private static String nameIn(BuiltInComponent label, Value.Struct components) {
        return label.field(components, "name") instanceof Value.Text name ? name.value() : "";
    }

    /** Sets the entities' kind, or the cluster of them and their descendants. The empty string removes it. */
    void assign(BuiltInComponent label, String name) {
        inspection.change(name.isEmpty() ? "Clear " + noun(label) : "Set " + noun(label) + " to " + name, target -> {
            if (label == BuiltInComponent.CLUSTER) {
                return List.of(Edit.fromValue(Value.struct()
                        .put("op", "assign")
                        .put("entity", target.entity())
                        .put("cluster", name.isEmpty() ? null : name)
                        .build()));
            }
            if (name.equals(nameIn(label, target.components()))) {
                return List.of();
            }
            return List.of(
                    name.isEmpty()
                            ? Edit.remove(target.entity(), label.typeName())
                            : Edit.put(
                                    target.entity(),
                                    label.typeName(),
                                    Value.struct().put("name", name).build()));
        });
    }

    static String noun(BuiltInComponent label) {
        return label == BuiltInComponent.KIND ? "kind" : "cluster";
    }

    /** The names that the world uses. Kinds are collected only from its first entities. */
    CompletableFuture<List<String>> known(BuiltInComponent label) {
        WorldSession session = inspection.session();
        if (label == BuiltInComponent.CLUSTER) {
            return session.call(new WorldClusters())
                    .thenApply(all -> all.stream().map(ClusterStatus::name).toList());
        }
        return session.call(new WorldQuery(label.typeName(), 0, SAMPLE, null))
                .thenApply(page -> page.rows().stream()
                        .map(row -> nameIn(label, row.components()))
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** What the picker lists for some typed text. */
    List<Option> options(BuiltInComponent label, List<String> known, String typed) {
        String text = typed.strip();
        List<Option> options = new ArrayList<>();
        AddableTypes.containing(known, text)
                .forEach(name -> options.add(new Option(name, "", () -> assign(label, name))));
        if (!text.isEmpty()
                && !known.contains(text)
                && (label == BuiltInComponent.CLUSTER || AddableTypes.isTypeName(text))) {
            options.add(new Option(text, "new " + noun(label), () -> assign(label, text)));
        }
        if (text.isEmpty() && !names(label).equals(List.of(""))) {
            options.add(new Option("No " + noun(label), "", () -> assign(label, "")));
        }
        return options;
    }
}
