package dev.espalier.ecs.internal.core.world;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a runtime type that is easily mistaken for a component, and would do nothing if stored as one. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NotAComponent {
    /** What to do instead. */
    String value();
}
