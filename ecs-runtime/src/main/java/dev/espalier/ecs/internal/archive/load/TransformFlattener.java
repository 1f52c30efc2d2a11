package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Converts transforms to world space, so that entities keep their positions when loaded without their parents. */
final class TransformFlattener {

    private TransformFlattener() {}

    /** Composes each standard transform with those of its ancestors. Any other table is returned unchanged. */
    static ComponentTable inWorldSpace(ComponentTable table, ArchiveRows rows) {
        if (!table.type().name().equals(TypeNames.TRANSFORM)) {
            return table;
        }
        Value[] values = IntStream.range(0, table.size()).mapToObj(table::value).toArray(Value[]::new);
        int[] cells = new int[rows.count()];
        Arrays.fill(cells, -1);
        IntStream.range(0, values.length).forEach(cell -> cells[table.rows()[cell]] = cell);
        Affine2D[] byLink = new Affine2D[rows.count() + 1];
        byLink[0] = Affine2D.IDENTITY;
        for (int row : rows.preorder()) {
            Affine2D above = byLink[rows.parents()[row]];
            byLink[row + 1] = above;
            if (cells[row] >= 0 && values[cells[row]] instanceof Value.Struct own) {
                byLink[row + 1] = above.times(Affine2D.of(
                        number(own, "x", 0),
                        number(own, "y", 0),
                        number(own, "rotation", 0),
                        number(own, "scaleX", 1),
                        number(own, "scaleY", 1)));
                values[cells[row]] = placed(own, above, byLink[row + 1]);
            }
        }
        return new ComponentTable(table.type(), null, table.rows(), table.sorted(), null, values);
    }

    private static Value placed(Value.Struct own, Affine2D above, Affine2D whole) {
        Value.Struct moved = set(set(own, "x", whole.tx()), "y", whole.ty());
        // Where the ancestors only translate it, a mirror or an angle stays as it was written.
        if (above.xx() == 1 && above.yy() == 1 && above.xy() == 0 && above.yx() == 0) {
            return moved;
        }
        return set(set(set(moved, "rotation", whole.rotation()), "scaleX", whole.scaleX()), "scaleY", whole.scaleY());
    }

    private static double number(Value.Struct own, String field, double otherwise) {
        return own.get(field) instanceof Num number ? number.asDouble() : otherwise;
    }

    /** A value that is not a number is left unchanged, for the load to refuse. */
    private static Value.Struct set(Value.Struct own, String field, double value) {
        return own.has(field) && !(own.get(field) instanceof Num) ? own : own.with(field, Value.of((float) value));
    }
}
