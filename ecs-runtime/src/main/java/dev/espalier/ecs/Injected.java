package dev.espalier.ecs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field of a {@link WorldSystem} that the world fills. Its type says with what: a view such as {@code
 * View2<Position, Velocity>}, a {@link Pool}, a {@link Global}, the {@link World}, its {@link Hierarchy}, its deferred
 * {@link Commands}, a feature such as {@code Events}, or else whatever was {@linkplain Systems#provide provided}.
 *
 * <p>A field whose value is already available is set before {@link WorldSystem#subscribe}, and the rest before
 * {@link WorldSystem#init}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Injected {
    /** The name of a global, or the one under which a service was provided. */
    String value() default "";

    /** For a view: more types that its entities have. */
    Class<?>[] all() default {};

    /** For a view: types of which its entities have at least one. */
    Class<?>[] any() default {};

    /** For a view: types that its entities lack. */
    Class<?>[] none() default {};

    /** For a view: its {@linkplain View#optional optional} types. */
    Class<?>[] optional() default {};

    /** For a view: the types that it {@linkplain View#writes writes}. */
    Class<?>[] writes() default {};
}
