package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.SurrogatePairs;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;

/**
 * Writes a component that is only primitives and references. Its columns are canonical already, so nothing walks it.
 */
final class FlatComponentWriter {
    private FlatComponentWriter() {}

    /** Returns false, and writes nothing, for any other component. */
    static boolean write(JsonLineWriter out, String key, ComponentTable table, int cell, String[] idByLink) {
        List<ArchiveColumn> columns = table.fields();
        if (columns == null || table.rest() != null) {
            return false;
        }
        Value.Struct.Builder fields = Value.struct();
        for (int f = 0; f < columns.size(); f++) {
            ArchiveColumn column = columns.get(f);
            String name = table.type().fields().get(f).name();
            if (column instanceof ArchiveColumn.Values || SurrogatePairs.hasLone(name)) {
                return false;
            }
            fields.put(
                    name,
                    column instanceof ArchiveColumn.Ints links
                                    && links.kind() == Kind.Scalar.ENTITY
                                    && links.cells()[cell] != 0
                            ? new Value.Ref(idByLink[links.cells()[cell]])
                            : Objects.requireNonNull(column.get(cell)));
        }
        SceneLayout.component(out, key, table.type(), fields.build());
        return true;
    }
}
