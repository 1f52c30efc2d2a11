package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.ecs.internal.binding.StoredValues;
import dev.espalier.ecs.internal.patch.NewOrigins;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.ecs.internal.prefab.Change.Kind;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.prefab.Parts;
import dev.espalier.ecs.internal.prefab.SharedOverrides;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The overrides to apply from an instance to its prefab's file, in that file's notation.
 *
 * @param adopted the added entities that move into the prefab, with the ids that they get there
 */
record Extract(long instance, URI file, List<Change> changes, Map<Long, String> adopted, Schema types) {
    /** @param added those of the instance's added entities that move into the prefab, with their descendants */
    static Extract of(Instances instances, Instance original, Choice choice, List<Long> added, @Nullable URI scene) {
        URI file = original.file(scene);
        URI holder = instances.fileOf(original.root(), scene);
        if (file == null || holder == null || original.link().template().incomplete()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "the overrides of " + Lookup.describe(instances.world.tree(), original.root())
                            + " cannot be applied: its prefab has no file that is known and whole");
        }
        Map<Long, String> adopted = newIds(instances, added);
        Instance instance = original.adopting(adopted);
        Dialect dialect = instance.dialect();
        Parts.State state = instance.state();
        Function<String, Value> refs = key -> Node.isInner(key) ? new Value.Ref(key) : Value.ofNull();
        UnaryOperator<String> paths = path -> Objects.requireNonNullElse(FileLinks.rebase(path, holder, file), path);
        String root = instance.link().template().root();
        List<Change> changes = new ArrayList<>();
        List<String> used = new ArrayList<>();
        List<Change> all = instance.differences().changes();
        Set<Change> taken = new HashSet<>(SharedOverrides.withTheirObjects(
                all.stream()
                        .filter(change -> change.kind() == Kind.ADDED_ENTITY || choice.takes(change, root))
                        .toList(),
                all));
        StoredValues values = SharedOverrides.valuesOf(dialect, state.nodes());
        for (Change change : all) {
            Node node = state.nodes().get(change.part());
            Value component = node == null ? null : node.components().get(change.component());
            boolean onHolder =
                    instance.link().template().holder() && change.part().equals(root);
            boolean chosen = taken.contains(change) && (!onHolder || change.kind() == Kind.ORDER);
            if (node != null && change.kind() == Kind.ADDED_ENTITY) {
                Node whole = dialect.node(withLinks(instances, instance, node), refs, paths);
                changes.add(change.withValue(whole.toValue()));
                used.addAll(whole.components().keySet());
            } else if (chosen && change.kind() != Kind.FIELD && change.kind() != Kind.COMPONENT) {
                changes.add(change);
            } else if (chosen && component != null && !pointsOutside(change.value())) {
                StoredValues.Location at = values.locate(Node.inner(change.part()), change.component(), change.path());
                Value owner = Objects.requireNonNull(
                        values.root(at.holder(), at.component()).value());
                Value spelled = dialect.respell(at.component(), owner, Value.Ref::new, paths);
                Trees.walk(spelled, (path, part) -> {
                    if (path.equals(at.path())) {
                        changes.add(change.withValue(part));
                    }
                });
                used.add(change.component());
            }
        }
        NamedClasses named = new NamedClasses(dialect.schema());
        changes.forEach(change -> named.add(change.value()));
        named.types().forEach(type -> used.add(type.name()));
        List<TypeDef> types = used.stream()
                .flatMap(name -> Stream.ofNullable(dialect.schema().find(name)))
                .toList();
        return new Extract(
                instance.root(), file, changes, adopted, Schema.of(Types.reachable(dialect.schema(), types)));
    }

    /** An added instance stays one in the prefab, so its parts get the ids that a load of the prefab gives them. */
    private static Map<Long, String> newIds(Instances instances, List<Long> added) {
        Map<Long, String> ids = new LinkedHashMap<>();
        for (long entity : Lookup.subtrees(
                instances.world.tree(),
                added.stream().mapToLong(Long::longValue).toArray())) {
            String id = ids.computeIfAbsent(entity, first -> NewOrigins.randomId());
            Instance nested = instances.at(entity);
            if (nested != null && nested.link().isFile()) {
                nested.parts().entities().forEach((inner, part) -> ids.putIfAbsent(part, id + "/" + inner));
            }
        }
        return ids;
    }

    private static Node withLinks(Instances instances, Instance instance, Node node) {
        long entity = Objects.requireNonNull(instance.parts().entities().get(node.id()));
        Instance nested = instances.around(entity);
        if (nested == null
                || !nested.link().isFile()
                || nested.root() == instance.root()
                || !nested.parts().contains(entity)) {
            return node;
        }
        Function<String, Value> keys = instance.keys();
        return entity == nested.root()
                ? node.with(Link.INSTANCE, Trees.mapRefs(nested.link().toValue(), ref -> keys.apply(ref.target())))
                : node.with(Link.PART, Link.part(nested.parts().idOf(entity)));
    }

    private static boolean pointsOutside(Value value) {
        List<Value> outside = new ArrayList<>();
        Trees.walk(value, (path, part) -> {
            if (part instanceof Value.Ref ref && Node.isOuter(ref.target())) {
                outside.add(part);
            }
        });
        return !outside.isEmpty();
    }

    /** What the instance still overrides once the prefab has these changes. A prefab cannot point into a scene. */
    List<Change> remaining(List<Change> overrides) {
        List<Change> left = new ArrayList<>();
        for (Change change : overrides) {
            if (change.kind() == Kind.ADDED_ENTITY) {
                Node.of(change.value()).components().forEach((type, value) -> {
                    if (pointsOutside(value)) {
                        left.add(Change.of(Kind.COMPONENT, change.part(), type, value));
                    }
                });
            } else if (pointsOutside(change.value()) || changes.stream().noneMatch(change::overlaps)) {
                left.add(change);
            }
        }
        return SharedOverrides.withTheirObjects(left, overrides);
    }

    static Extract of(Value stored) {
        Value.Struct it = stored.asStruct();
        Map<Long, String> adopted = new HashMap<>();
        it.get("adopted").asStruct().fields().forEach((entity, id) -> adopted.put(Handles.parse(entity), id.asText()));
        return new Extract(
                Handles.parse(it.get("instance").asText()),
                FileLinks.absolute(it.get("source")),
                it.get("changes").asList().stream().map(Change::of).toList(),
                adopted,
                Schema.fromValue(it.get("types")));
    }

    Value toValue() {
        Value.Struct.Builder ids = Value.struct();
        adopted.forEach((entity, id) -> ids.put(Handles.text(entity), id));
        return Value.struct()
                .put("instance", Handles.text(instance))
                .put("source", file.toString())
                .put(
                        "changes",
                        Value.items(changes.stream().map(Change::toValue).toList()))
                .put("adopted", ids.build())
                .put("types", types.toValue())
                .build();
    }
}
