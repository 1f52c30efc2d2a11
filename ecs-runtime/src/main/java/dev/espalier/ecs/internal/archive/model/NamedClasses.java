package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the classes that a scene's values name, and whether a reader needs object support to read them. */
public final class NamedClasses {
    private final Schema schema;
    private final Set<String> cases = new HashSet<>();
    private final Set<String> names = new HashSet<>();
    private boolean objects;

    public NamedClasses(Schema schema) {
        this.schema = schema;
        schema.types().forEach(type -> cases.addAll(type.cases()));
    }

    /** Scans a component, a part of one, or anything that holds some. */
    public void add(Value value) {
        var unused = ValueTrees.holds(value, part -> {
            objects |= part.has(ValueTrees.SHARED)
                    || part.has(ValueTrees.KIND)
                    || part.has(ValueTrees.LINK)
                    || part.has(ValueTrees.OBJECTS)
                    || ValueTrees.isAbsentEntity(part)
                    || ValueTrees.isHole(part);
            if (part.get(ValueTrees.TYPE) instanceof Value.Text name) {
                TypeDef type = schema.find(name.value());
                names.add(type == null ? name.value() : type.name());
                objects |= type == null ? NameSuggestions.isOfPlatform(name.value()) : !cases.contains(type.name());
            }
            if (part.get(ValueTrees.KIND) instanceof Value.Text kind) {
                names.addAll(Arrays.asList(kind.value().split("[<>,?]")));
            }
            return false;
        });
    }

    public boolean hasObjects() {
        return objects;
    }

    public boolean contains(String name) {
        return names.contains(name);
    }

    /** The named classes that the schema describes. */
    public List<TypeDef> types() {
        return names.stream()
                .sorted()
                .flatMap(name -> Stream.ofNullable(schema.find(name)))
                .toList();
    }
}
