package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.project.Project;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the prefab paths, asset paths and links to other levels in one scene's JSON, without following any. */
final class SceneLinkFinder {
    /** The highest list index that is followed in a hand-written override. */
    private static final int MAX_ITEMS = 1_000;

    private final Path file;
    private final ComponentNormalizer types;
    private final Optional<Project> project;
    private final List<AssetUsage> found = new ArrayList<>();
    private String id = "";
    private String name = "the globals";

    private SceneLinkFinder(Path file, ComponentNormalizer types, Optional<Project> project) {
        this.project = project;
        this.file = file;
        this.types = types;
    }

    static List<AssetUsage> find(Path file, Value.Struct scene, ComponentNormalizer types, Optional<Project> project) {
        SceneLinkFinder finder = new SceneLinkFinder(file, types, project);
        finder.components(FieldPath.root().key("globals"), scene.get("globals"));
        List<Value> entities = scene.get("entities") instanceof Value.Items list ? list.items() : List.of();
        for (int i = 0; i < entities.size(); i++) {
            if (entities.get(i) instanceof Value.Struct entity) {
                finder.entity(FieldPath.root().key("entities").index(i), entity);
            }
        }
        return finder.found;
    }

    /** The types that a scene describes, except those whose description is invalid. */
    static Schema typesOf(Value.Struct scene) {
        List<TypeDef> all = new ArrayList<>();
        members(scene.get("types"))
                .forEach((type, stored) -> described(type, stored).ifPresent(all::add));
        return Schema.of(all);
    }

    private static Optional<TypeDef> described(String type, Value stored) {
        try {
            return Optional.of(TypeDef.of(type, stored));
        } catch (ValueException unfit) {
            return Optional.empty();
        }
    }

    private void entity(FieldPath at, Value.Struct entity) {
        id = entity.get("id") instanceof Value.Text text ? text.value() : "";
        name = entity.get("name") instanceof Value.Text text
                ? text.value()
                : entity.get("prefab") instanceof Value.Text prefab
                        ? prefab.value().replaceAll(".*/|\\.scene\\.json$", "") + " (" + id + ")"
                        : id;
        if (entity.get("prefab") instanceof Value.Text link) {
            found.add(new AssetUsage(file, at.key("prefab"), link.value(), id, name, "", "instance", null, ""));
        }
        components(at.key("components"), entity.get("components"));
        members(entity.get("overrides")).forEach((part, override) -> {
            FieldPath inner = at.key("overrides").key(part);
            Map<String, Value> keys = members(override);
            components(inner.key("components"), keys.getOrDefault("components", Value.ofNull()));
            members(keys.getOrDefault("fields", Value.ofNull()))
                    .forEach((type, fields) -> members(fields)
                            .forEach((path, value) ->
                                    field(inner.key("fields").key(type).key(path), type, path, value)));
        });
    }

    private void components(FieldPath at, Value components) {
        members(components).forEach((type, value) -> scan(at.key(type), type, FieldPath.root(), value));
    }

    private void field(FieldPath at, String type, String path, Value value) {
        try {
            scan(at, type, FieldPath.parse(path), value);
        } catch (ValueException noPath) {
            // Loading reports this problem, and the value is not a link.
        }
    }

    /** {@code inside} is the value's path in its component, and {@code at} is its path in the file. */
    private void scan(FieldPath at, String component, FieldPath inside, Value value) {
        if (ValueTrees.holds(value, LinkTarget::isLink)) {
            ValueTrees.walk(value, (item, part) -> {
                LinkTarget link = LinkTarget.of(part);
                if (link != null) {
                    String field = ValueTrees.place(component, inside.then(item));
                    found.add(new AssetUsage(
                            file,
                            at.then(item).key(ValueTrees.LINK),
                            link.file(),
                            id,
                            name,
                            component,
                            field,
                            null,
                            link.id()));
                }
            });
        }
        String typeName = component.replaceFirst("#.*", "");
        Set<FieldPath> declared = assetPaths(typeName, inside, value);
        Set<FieldPath> fields = new LinkedHashSet<>(declared);
        project.stream()
                .flatMap(it -> it.settings().mappings().stream())
                .filter(mapping -> TypeNames.shorten(mapping.type()).equals(TypeNames.shorten(typeName)))
                .flatMap(mapping -> Stream.ofNullable(mapping.path(MappedAspect.IMAGE)))
                .forEach(fields::add);
        if (fields.isEmpty()) {
            return;
        }
        ValueTrees.walk(value, (item, part) -> {
            FieldPath place = inside.then(item);
            for (FieldPath field : part instanceof Value.Text ? fields : Set.<FieldPath>of()) {
                int length = field.steps().size();
                if (place.steps().size() >= length && place.prefix(length).equals(field)) {
                    // A mapped image that is not an asset path is loaded by the game from its asset folder.
                    Path start = declared.contains(field)
                            ? null
                            : project.orElseThrow().assets();
                    found.add(new AssetUsage(
                            file,
                            at.then(item),
                            part.asText(),
                            id,
                            name,
                            component,
                            component + "." + place,
                            start,
                            ""));
                    return;
                }
            }
        });
    }

    private Set<FieldPath> assetPaths(String component, FieldPath inside, Value value) {
        TypeDef type = types.find(component);
        if (type == null) {
            return Set.of();
        }
        Value whole = value;
        for (int i = inside.steps().size() - 1; i >= 0; i--) {
            FieldPath.Step step = inside.steps().get(i);
            whole = step instanceof FieldPath.Key key
                    ? Value.struct().put(key.name(), whole).build()
                    : Value.items(Collections.nCopies(
                            Math.min(((FieldPath.Index) step).position(), MAX_ITEMS) + 1, whole));
        }
        Set<FieldPath> fields = new LinkedHashSet<>();
        var unused = new ReferenceRewriter(types.schema()) {

            @Override
            protected String assetPath(String written) {
                fields.add(path());
                return written;
            }

            @Override
            protected LinkTarget levelLink(LinkTarget written) {
                return written;
            }
        }.component(type, whole);
        return fields;
    }

    private static Map<String, Value> members(Value value) {
        return value instanceof Value.Struct struct ? struct.fields() : Map.of();
    }
}
