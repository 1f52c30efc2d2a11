package dev.espalier.editor.assets;

import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the prefab paths and asset paths in one scene's JSON, without following any. */
final class LinkFinder {
    private final Path file;
    private final Dialect types;
    private final List<Usage> found = new ArrayList<>();
    private String id = "";
    private String name = "the globals";

    private LinkFinder(Path file, Dialect types) {
        this.file = file;
        this.types = types;
    }

    static List<Usage> find(Path file, Value.Struct scene, Dialect types) {
        LinkFinder finder = new LinkFinder(file, types);
        finder.components(FieldPath.root().key("globals"), scene.get("globals"));
        List<Value> entities = scene.get("entities") instanceof Value.Items list ? list.items() : List.of();
        for (int i = 0; i < entities.size(); i++) {
            if (entities.get(i) instanceof Value.Struct entity) {
                finder.entity(FieldPath.root().key("entities").index(i), entity);
            }
        }
        return finder.found;
    }

    /** The types that a scene describes, less any whose description is unfit. */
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
        name = entity.get("name") instanceof Value.Text text ? text.value() : id;
        if (entity.get("prefab") instanceof Value.Text link) {
            found.add(new Usage(file, at.key("prefab"), link.value(), id, name, "", "instance"));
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
            // The load lists it, and it is no link.
        }
    }

    /** The value lies at {@code inside} of a component, and at {@code at} of the file. */
    private void scan(FieldPath at, String component, FieldPath inside, Value value) {
        TypeDef type = types.find(component.replaceFirst("#.*", ""));
        if (type == null) {
            return;
        }
        Value whole = value;
        for (int i = inside.steps().size() - 1; i >= 0; i--) {
            whole = inside.steps().get(i) instanceof FieldPath.Key key
                    ? Value.struct().put(key.name(), whole).build()
                    : Value.items(List.of(whole));
        }
        Set<FieldPath> fields = new LinkedHashSet<>();
        var unused = new Rewriter(types.schema()) {
            @Override
            protected Value reference(String target) {
                return new Value.Ref(target);
            }

            @Override
            protected String assetPath(String written) {
                fields.add(path());
                return written;
            }
        }.component(type, whole);
        for (FieldPath field : fields) {
            int length = field.steps().size();
            FieldPath rest = new FieldPath(
                    field.steps().subList(Math.min(length, inside.steps().size()), length));
            Trees.walk(rest.get(value), (item, part) -> {
                if (part instanceof Value.Text link) {
                    found.add(new Usage(
                            file,
                            at.then(rest).then(item),
                            link.value(),
                            id,
                            name,
                            component,
                            component + "." + field));
                }
            });
        }
    }

    private static Map<String, Value> members(Value value) {
        return value instanceof Value.Struct struct ? struct.fields() : Map.of();
    }
}
