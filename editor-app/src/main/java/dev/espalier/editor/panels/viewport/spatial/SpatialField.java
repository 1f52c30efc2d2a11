package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;

/**
 * A field of a component that is a place or an extent in the level.
 *
 * @param slot where it is stored, and the kind of its numbers
 * @param axis what the keys of a point's numbers start with, before their x and y
 * @param flat whether a list holds numbers in pairs, and not points
 * @param cell the size of the cells that it counts, or 0
 * @param declared whether its declaration or the user said what it is, so that it is not a guess
 */
record SpatialField(
        AspectField slot,
        FieldDef definition,
        Figure figure,
        Origin origin,
        String axis,
        boolean flat,
        double cell,
        boolean declared) {
    /** What is drawn, and with that how the value is laid out. */
    enum Figure {
        POINT,
        POINTS,
        PATH,
        LOOP,
        POLYGON,
        RECTANGLE,
        CIRCLE,
        RADIUS;

        boolean isList() {
            return this == POINTS || this == PATH || isClosed();
        }

        boolean isClosed() {
            return this == LOOP || this == POLYGON;
        }
    }

    /** What its numbers are measured from. */
    enum Origin {
        /** The same as the entity's position. */
        LEVEL,
        ENTITY,
        /** One of those two, which the first value that is seen decides. */
        UNKNOWN,
        /** The entity's own turned and scaled space. The viewport draws and edits such points as the entity's shape. */
        SHAPE
    }

    /** The space of its numbers, given that of the units. A point in the level lies in the middle of its cell. */
    Affine2D inCells(Affine2D units) {
        double shift = origin == Origin.LEVEL && (figure == Figure.POINT || figure.isList()) ? cell / 2 : 0;
        return cell > 0 ? units.times(new Affine2D(cell, 0, 0, cell, shift, shift)) : units;
    }

    String label() {
        return definition.name();
    }

    /** Such as {@code Guard.route}. */
    String key() {
        return ValueTrees.place(slot.component(), slot.path());
    }
}
