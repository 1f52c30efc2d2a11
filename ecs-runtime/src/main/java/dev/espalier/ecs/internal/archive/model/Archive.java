package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.List;

/**
 * A saved world, by column. It is built on one thread and then only read.
 *
 * @param types the declared types; an untyped component's is only in its table
 * @param pools by type name
 * @param globals each a table of one cell
 * @param extras what the file holds that this release does not know
 * @param hasObjects whether one that is to be written has subclasses, shared objects or the like, which a reader must know
 */
public record Archive(
        Schema types,
        Rows rows,
        Links links,
        List<Table> pools,
        List<Table> globals,
        Value.Struct extras,
        boolean hasObjects) {
    /** One that was read. */
    public Archive(Schema types, Rows rows, Links links, List<Table> pools, List<Table> globals, Value.Struct extras) {
        this(types, rows, links, pools, globals, extras, false);
    }
}
