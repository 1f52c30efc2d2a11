package dev.espalier.ecs.internal.local;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a type of ours that people mistake for a component, where it would be stored and do nothing. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NoComponent {
    /** What to do instead. */
    String value();
}
