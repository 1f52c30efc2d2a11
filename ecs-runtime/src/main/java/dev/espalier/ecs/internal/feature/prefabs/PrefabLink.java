package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The value of the component on an instance's root. It carries the template that the instance last followed, so its
 * overrides can be worked out at any time, and a pack, a copy or an undo needs no file.
 *
 * @param path the prefab's file; empty for a prefab in the world
 * @param prefab a reference to the prefab in the world, or null
 * @param held the overrides that comparing cannot find: those equal to the prefab, and those it has no place for
 * @param links references to what the template and the held changes point at outside, as {@code @position}
 */
public record PrefabLink(String path, Value prefab, Base base, List<PrefabOverride> held, List<Value> links) {

    /** The components that tie entities to prefabs, which no instance inherits. */
    public static final Set<String> OWN_TYPES =
            Set.of(TypeNames.PREFAB_INSTANCE, TypeNames.PREFAB_PART, TypeNames.PREFAB);

    /** A template and its JSON, which all its instances share. */
    public record Base(PrefabTemplate template, String text) {
        public static Base of(PrefabTemplate template) {
            return new Base(template, template.toValue().toString());
        }
    }

    public static PrefabLink toFile(String path, Base base) {
        return new PrefabLink(path, Value.ofNull(), base, List.of(), List.of());
    }

    /** Returns null for a component that was made by hand. Each template is parsed once for one {@code cache}. */
    public static @Nullable PrefabLink of(Value component, Map<String, Base> cache) {
        try {
            Value.Struct it = component.asStruct();
            Base base = cache.computeIfAbsent(
                    it.get("base").asText(), text -> new Base(PrefabTemplate.of(JsonValueReader.parse(text)), text));
            String held = it.get("held").asText();
            return new PrefabLink(
                    it.get("path").asText(),
                    it.get("prefab"),
                    base,
                    held.equals("[]")
                            ? List.of()
                            : JsonValueReader.parse(held).asList().stream()
                                    .map(PrefabOverride::of)
                                    .toList(),
                    it.get("links").asList());
        } catch (ValueException notALink) {
            return null;
        }
    }

    public static Value part(String id) {
        return Value.struct().put("id", id).build();
    }

    /** The inner id in a part's component. */
    public static @Nullable String partId(Value component) {
        return component instanceof Value.Struct it && it.get("id") instanceof Value.Text id ? id.value() : null;
    }

    /** Returns the key of a link, which it adds to the list if it is new. */
    public static Function<String, Value> linkerTo(List<Value> links) {
        Map<Value, Integer> positions = new HashMap<>();
        IntStream.range(0, links.size()).forEach(at -> positions.putIfAbsent(links.get(at), at));
        return target -> new Value.Ref("@"
                + positions.computeIfAbsent(new Value.Ref(target), ref -> {
                    links.add(ref);
                    return links.size() - 1;
                }));
    }

    public Value toValue() {
        return Value.struct()
                .put("path", path)
                .put("prefab", prefab)
                .put("base", base.text())
                .put(
                        "held",
                        Value.items(held.stream().map(PrefabOverride::toValue).toList())
                                .toString())
                .put("links", Value.items(links))
                .build();
    }

    public boolean isFile() {
        return !path.isEmpty();
    }

    public PrefabTemplate template() {
        return base.template();
    }

    /** A path in the prefab's file, as the instance's own file writes it. */
    public String assetPath(String inPrefab) {
        return isFile() ? FileLinks.join(path, inPrefab) : inPrefab;
    }

    /** Returns a copy that holds these changes in place of its own. */
    public PrefabLink holding(List<PrefabOverride> changes) {
        List<Value> all = new ArrayList<>(isFile() ? List.of() : links);
        Function<String, Value> linker = linkerTo(all);
        List<PrefabOverride> stored = changes.stream()
                .map(change -> change.mapRefs(
                        key -> PrefabNode.isOuter(key) ? linker.apply(PrefabNode.bare(key)) : new Value.Ref(key)))
                .toList();
        return new PrefabLink(path, prefab, base, stored, all);
    }

    /** What a stored key means, given the key of each entity around the instance. */
    public Value resolve(String key, Function<String, Value> keys) {
        if (!key.matches("@\\d{1,9}")) {
            return new Value.Ref(key);
        }
        int position = Integer.parseInt(PrefabNode.bare(key));
        return position < links.size() && links.get(position) instanceof Value.Ref ref
                ? keys.apply(ref.target())
                : Value.ofNull();
    }
}
