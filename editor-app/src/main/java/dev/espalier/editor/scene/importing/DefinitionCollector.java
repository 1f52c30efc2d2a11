package dev.espalier.editor.scene.importing;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Collects definitions in a draft of their own, by importing one entity for each. */
public final class DefinitionCollector {
    private record Pending(String name, String group, String type, String layer) {}

    private record Described(Value defaults, Value.Struct keys) {}

    private final Path map;
    private final SceneDraft draft;

    /** By the id of the item that the entity is imported under. */
    private final Map<String, Pending> pending = new HashMap<>();

    private final Map<String, Described> described = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();

    public DefinitionCollector(Path map) {
        this.map = map;
        draft = new SceneDraft(map, () -> false);
    }

    public SceneDraft draft() {
        return draft;
    }

    /** Makes a type one of the project's. The sample's values become its defaults, and the keys join its description. */
    public void addType(TypedProperty sample, Value.Struct keys) {
        described.put(sample.kind(), new Described(sample.value(), keys));
    }

    /** {@code importer} adds one entity under the item that it is given. If it fails, the definition is left out. */
    public void addEntity(String name, String group, String type, String layer, Consumer<SceneDraft.Item> importer) {
        SceneDraft.Item holder = draft.add("definition", "", null);
        try {
            importer.accept(holder);
            pending.put(holder.id(), new Pending(name, group, type, layer));
        } catch (EcsException e) {
            warn(name + " is left out: " + e.getMessage());
        }
    }

    public void warn(String message) {
        warnings.add(message);
    }

    public MapDefinitions finish() {
        Value.Struct scene = JsonValueReader.parse(new String(draft.scene(), StandardCharsets.UTF_8))
                .asStruct();
        Map<String, TypeDef> types = new HashMap<>();
        scene.get("types").asStruct().fields().forEach((name, type) -> types.put(name, typeOf(name, type.asStruct())));
        List<EntityDefinition> entities = new ArrayList<>();
        for (Value listed : scene.get("entities").asList()) {
            Value.Struct entity = listed.asStruct();
            Pending it = entity.get("parent") instanceof Value.Text parent ? pending.get(parent.value()) : null;
            if (it != null) {
                entities.add(
                        new EntityDefinition(it.name, it.group, it.type, it.layer, sceneOf(entity, it.name, types)));
            }
        }
        return new MapDefinitions(map, entities, reachable(described.keySet(), types), warnings);
    }

    private static String sceneOf(Value.Struct entity, String name, Map<String, TypeDef> types) {
        // What a sample referred to is not part of the definition.
        Value.Struct components = ValueTrees.mapRefs(entity.get("components"), reference -> Value.ofNull())
                .asStruct();
        return sceneOfOne(
                entity.get("name") instanceof Value.Text own ? own.value() : name,
                components,
                reachable(components.fields().keySet(), types));
    }

    /** The text of a scene of one entity. */
    public static String sceneOfOne(String name, Value.Struct components, List<TypeDef> types) {
        Value entity = Value.struct()
                .put("id", "root")
                .put("name", name)
                .put("components", components)
                .build();
        return Value.struct()
                .put("format", "espalier.scene")
                .put("version", 1)
                .put("types", Schema.of(types).toValue())
                .put("entities", Value.items(List.of(entity)))
                .build()
                .toString();
    }

    /** The named types, and those that their fields hold. */
    public static List<TypeDef> reachable(Collection<String> roots, Map<String, TypeDef> types) {
        Map<String, TypeDef> found = new TreeMap<>();
        Deque<String> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            TypeDef type = types.get(waiting.remove());
            if (type != null && found.put(type.name(), type) == null) {
                type.fields().forEach(field -> KindQueries.eachName(field.kind(), waiting::add));
            }
        }
        return List.copyOf(found.values());
    }

    private TypeDef typeOf(String name, Value.Struct stored) {
        Described extra = described.get(name);
        if (extra == null || !(extra.defaults instanceof Value.Struct defaults)) {
            return TypeDef.of(name, stored);
        }
        List<Value.Struct> fields = stored.get("fields").asList().stream()
                .map(field -> withDefault(field.asStruct(), defaults))
                .toList();
        return TypeDef.of(
                name,
                Value.struct()
                        .putAll(stored.with("fields", Value.items(fields)))
                        .putAll(extra.keys)
                        .build());
    }

    /** A path is relative to one scene, so it cannot be the default of all. An object has the defaults of its class. */
    private static Value.Struct withDefault(Value.Struct field, Value.Struct defaults) {
        Value value = defaults.get(field.get("name").asText());
        boolean plain = value instanceof Num || value instanceof Value.Text || value instanceof Value.Bool;
        return plain && !field.has("assetPath") ? field.with("default", value) : field;
    }
}
