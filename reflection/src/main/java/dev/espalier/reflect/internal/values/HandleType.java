package dev.espalier.reflect.internal.values;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the class whose instances are entity references, which this module cannot name. It has {@code long bits()}
 * and {@code static of(long)}, laid out as {@link HandleBits} says.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface HandleType {}
