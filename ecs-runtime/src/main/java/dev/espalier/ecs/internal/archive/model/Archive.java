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
 * @param hasObjects for an archive that is to be written, whether it uses subclasses, shared objects or similar
 *     features that a reader must support
 */
public record Archive(
        Schema types,
        ArchiveRows rows,
        ReferenceLinks links,
        List<ComponentTable> pools,
        List<ComponentTable> globals,
        Value.Struct extras,
        boolean hasObjects) {
    /** Creates an archive that was read from a file. */
    public Archive(
            Schema types,
            ArchiveRows rows,
            ReferenceLinks links,
            List<ComponentTable> pools,
            List<ComponentTable> globals,
            Value.Struct extras) {
        this(types, rows, links, pools, globals, extras, false);
    }
}
