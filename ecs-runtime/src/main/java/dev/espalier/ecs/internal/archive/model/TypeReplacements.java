package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Applies, at save time, the type descriptions that were picked in an open file, since a pool's type cannot change. */
public final class TypeReplacements {
    /** The key, in a world's file extras, of the descriptions by full name. It is never written. */
    public static final String KEY = "\0types";

    private TypeReplacements() {}

    /** Returns the archive with the type descriptions from its extras applied. */
    public static Archive apply(Archive archive) {
        if (!archive.extras().has(KEY)) {
            return archive;
        }
        List<TypeDef> all = new ArrayList<>(archive.types().types());
        Schema.fromValue(archive.extras().get(KEY)).types().stream()
                .filter(type -> archive.types().find(type.name()) != null)
                .forEach(all::add);
        Schema types = Schema.of(all);
        return new Archive(
                types,
                archive.rows(),
                archive.links(),
                archive.pools().stream().map(table -> under(types, table)).toList(),
                archive.globals().stream().map(table -> under(types, table)).toList(),
                archive.extras().without(KEY),
                archive.hasObjects());
    }

    private static ComponentTable under(Schema types, ComponentTable table) {
        TypeDef type = types.find(table.type().name());
        if (type == null || !type.name().equals(table.type().name()) || type.equals(table.type())) {
            return table;
        }
        Value[] values = IntStream.range(0, table.size()).mapToObj(table::value).toArray(Value[]::new);
        return new ComponentTable(type, table.globalName(), table.rows(), table.sorted(), null, values);
    }
}
