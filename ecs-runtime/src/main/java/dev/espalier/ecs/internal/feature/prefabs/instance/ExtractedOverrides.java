package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride.Kind;
import dev.espalier.ecs.internal.feature.prefabs.SharedOverrides;
import dev.espalier.ecs.internal.patch.EntityOriginFactory;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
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
public record ExtractedOverrides(
        long instance, URI file, List<PrefabOverride> changes, Map<Long, String> adopted, Schema types) {
    /**
     * Takes overrides out of an instance, for its prefab's file.
     *
     * @param added those of the instance's added entities that move into the prefab, with their descendants
     */
    public static ExtractedOverrides of(
            InstanceFinder instances,
            LiveInstance original,
            OverrideFilter choice,
            List<Long> added,
            @Nullable URI scene) {
        URI file = original.file(scene);
        URI holder = instances.fileOf(original.root(), scene);
        if (file == null || holder == null || original.link().template().incomplete()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "the overrides of " + WorldLookup.describe(instances.world.tree(), original.root())
                            + " cannot be applied: its prefab has no file that is known and whole");
        }
        Map<Long, String> adopted = newIds(instances, added);
        LiveInstance instance = original.adopting(adopted);
        ComponentNormalizer componentNormalizer = instance.normalizer();
        InstanceParts.State state = instance.state();
        Function<String, Value> refs = key -> PrefabNode.isInner(key) ? new Value.Ref(key) : Value.ofNull();
        UnaryOperator<String> paths = path -> Objects.requireNonNullElse(FileLinks.rebase(path, holder, file), path);
        String root = instance.link().template().root();
        List<PrefabOverride> changes = new ArrayList<>();
        List<String> used = new ArrayList<>();
        List<PrefabOverride> all = instance.differences().changes();
        Set<PrefabOverride> taken = new HashSet<>(SharedOverrides.withTheirObjects(
                all.stream()
                        .filter(change -> change.kind() == Kind.ADDED_ENTITY || choice.matches(change, root))
                        .toList(),
                all));
        StoredValueNavigator values = SharedOverrides.valuesOf(componentNormalizer, state.nodes());
        for (PrefabOverride change : all) {
            PrefabNode node = state.nodes().get(change.part());
            Value component = node == null ? null : node.components().get(change.component());
            boolean onHolder =
                    instance.link().template().holder() && change.part().equals(root);
            boolean chosen = taken.contains(change) && (!onHolder || change.kind() == Kind.ORDER);
            if (node != null && change.kind() == Kind.ADDED_ENTITY) {
                PrefabNode whole = componentNormalizer.node(withLinks(instances, instance, node), refs, paths);
                changes.add(change.withValue(whole.toValue()));
                used.addAll(whole.components().keySet());
            } else if (chosen && change.kind() != Kind.FIELD && change.kind() != Kind.COMPONENT) {
                changes.add(change);
            } else if (chosen && component != null && !pointsOutside(change.value())) {
                StoredValueNavigator.Location at =
                        values.locate(PrefabNode.inner(change.part()), change.component(), change.path());
                Value owner = Objects.requireNonNull(
                        values.root(at.holder(), at.component()).value());
                Value spelled = componentNormalizer.rewriteReferences(at.component(), owner, Value.Ref::new, paths);
                ValueTrees.walk(spelled, (path, part) -> {
                    if (path.equals(at.path())) {
                        changes.add(change.withValue(part));
                    }
                });
                used.add(change.component());
            }
        }
        NamedClasses named = new NamedClasses(componentNormalizer.schema());
        changes.forEach(change -> named.add(change.value()));
        named.types().forEach(type -> used.add(type.name()));
        List<TypeDef> types = used.stream()
                .flatMap(name -> Stream.ofNullable(componentNormalizer.schema().find(name)))
                .toList();
        return new ExtractedOverrides(
                instance.root(),
                file,
                changes,
                adopted,
                Schema.of(ArchiveTypes.reachable(componentNormalizer.schema(), types)));
    }

    /** An added instance stays one in the prefab, so its parts get the ids that a load of the prefab gives them. */
    private static Map<Long, String> newIds(InstanceFinder instances, List<Long> added) {
        Map<Long, String> ids = new LinkedHashMap<>();
        for (long entity : WorldLookup.subtrees(
                instances.world.tree(),
                added.stream().mapToLong(Long::longValue).toArray())) {
            String id = ids.computeIfAbsent(entity, first -> EntityOriginFactory.randomId());
            LiveInstance nested = instances.at(entity);
            if (nested != null && nested.link().isFile()) {
                nested.parts().entities().forEach((inner, part) -> ids.putIfAbsent(part, id + "/" + inner));
            }
        }
        return ids;
    }

    private static PrefabNode withLinks(InstanceFinder instances, LiveInstance instance, PrefabNode node) {
        long entity = Objects.requireNonNull(instance.parts().entities().get(node.id()));
        LiveInstance nested = instances.around(entity);
        if (nested == null
                || !nested.link().isFile()
                || nested.root() == instance.root()
                || !nested.parts().contains(entity)) {
            return node;
        }
        Function<String, Value> keys = instance.keys();
        return entity == nested.root()
                ? node.with(
                        TypeNames.PREFAB_INSTANCE,
                        ValueTrees.mapRefs(nested.link().toValue(), ref -> keys.apply(ref.target())))
                : node.with(
                        TypeNames.PREFAB_PART, PrefabLink.part(nested.parts().idOf(entity)));
    }

    private static boolean pointsOutside(Value value) {
        List<Value> outside = new ArrayList<>();
        ValueTrees.walk(value, (path, part) -> {
            if (part instanceof Value.Ref ref && PrefabNode.isOuter(ref.target())) {
                outside.add(part);
            }
        });
        return !outside.isEmpty();
    }

    /** What the instance still overrides once the prefab has these changes. A prefab cannot point into a scene. */
    public List<PrefabOverride> remaining(List<PrefabOverride> overrides) {
        List<PrefabOverride> left = new ArrayList<>();
        for (PrefabOverride change : overrides) {
            if (change.kind() == Kind.ADDED_ENTITY) {
                PrefabNode.of(change.value()).components().forEach((type, value) -> {
                    if (pointsOutside(value)) {
                        left.add(PrefabOverride.of(Kind.COMPONENT, change.part(), type, value));
                    }
                });
            } else if (pointsOutside(change.value()) || changes.stream().noneMatch(change::overlaps)) {
                left.add(change);
            }
        }
        return SharedOverrides.withTheirObjects(left, overrides);
    }

    public static ExtractedOverrides of(Value stored) {
        Value.Struct it = stored.asStruct();
        Map<Long, String> adopted = new HashMap<>();
        it.get("adopted")
                .asStruct()
                .fields()
                .forEach((entity, id) -> adopted.put(HandleBits.parse(entity), id.asText()));
        return new ExtractedOverrides(
                HandleBits.parse(it.get("instance").asText()),
                FileLinks.absolute(it.get("source")),
                it.get("changes").asList().stream().map(PrefabOverride::of).toList(),
                adopted,
                Schema.fromValue(it.get("types")));
    }

    public Value.Struct toValue() {
        Value.Struct.Builder ids = Value.struct();
        adopted.forEach((entity, id) -> ids.put(HandleBits.text(entity), id));
        return Value.struct()
                .put("instance", HandleBits.text(instance))
                .put("source", file.toString())
                .put(
                        "changes",
                        Value.items(
                                changes.stream().map(PrefabOverride::toValue).toList()))
                .put("adopted", ids.build())
                .put("types", types.toValue())
                .build();
    }
}
