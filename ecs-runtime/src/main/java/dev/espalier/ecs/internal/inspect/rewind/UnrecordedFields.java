package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.internal.mapping.library.box2d.FixtureState;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/** Names the fields that a recording cannot hold. */
final class UnrecordedFields {
    private UnrecordedFields() {}

    /** Lines such as {@code Body.fixture (opaque)}, for these types and all that they hold. */
    static Value of(Schema schema, Registry registry, Collection<TypeDef> used) {
        Set<String> lines = new TreeSet<>();
        for (TypeDef type : ArchiveTypes.reachable(schema, used)) {
            String name = schema.nameOf(type);
            if (type.form() == TypeDef.Form.VALUE && KindQueries.isOpaque(type.kind())) {
                lines.add(name + " (opaque)");
            }
            TypeInfo<?> known = registry.find(type.name());
            // A fixture's source and an actor's "unsaved" are Espalier's own bookkeeping.
            if (known != null && known.javaType() == FixtureState.class) {
                continue;
            }
            boolean isActor = known != null && Scene2dActors.isActor(known.javaType());
            type.fields().stream()
                    .filter(field -> KindQueries.isOpaque(field.kind())
                            && !(isActor && field.name().equals("unsaved")))
                    .forEach(field -> lines.add(name + "." + field.name() + " (opaque)"));
            // The components inside an unloaded entity's mark are recorded nevertheless.
            TypeInfo<?> info =
                    type.form() != TypeDef.Form.STRUCT || type.name().equals(TypeNames.ENTITY_UNLOADED) ? null : known;
            for (Class<?> at = info == null ? null : info.javaType(); at != null; at = at.getSuperclass()) {
                for (Field field : at.getDeclaredFields()) {
                    if (Modifier.isTransient(field.getModifiers()) && !Modifier.isStatic(field.getModifiers())) {
                        lines.add(name + "." + field.getName() + " (transient)");
                    }
                }
            }
        }
        return Value.items(lines.stream().map(Value::of).toList());
    }
}
