package dev.espalier.reflect.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A field that is a place or an extent in the level, which the viewport draws and edits. A point is an object with the
 * numbers {@code x} and {@code y}, and may have other fields.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Spatial {
    Form value();

    /** Whether it is measured from the entity, and moves with it. Otherwise it is in the same space as the position. */
    boolean relative() default false;

    /** The size of a grid's cells, if the field counts cells and not units. A point then lies in the middle of its cell. */
    double cell() default 0;

    /** What the field's value means. */
    enum Form {
        /** A point, or a list of separate points. */
        POINT,
        /** A list of points, or of numbers in pairs, joined in order. */
        PATH,
        /** A path that returns to its first point. */
        LOOP,
        /** A polygon's list of points, or an object of {@code x}, {@code y} and a {@code width} and {@code height} or a {@code radius}. */
        AREA,
        /** A distance around the entity. */
        RADIUS,
        /** Not drawn, whatever its name and type suggest. */
        NONE
    }
}
