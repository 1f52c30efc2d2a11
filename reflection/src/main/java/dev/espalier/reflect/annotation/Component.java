package dev.espalier.reflect.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Puts a type into the index that {@code Registry.loadIndex()} reads, so that tools know it before the game has used
 * it. The index is written by the annotation processor {@code dev.espalier.reflect.index.ComponentIndexer}. A type
 * needs no annotation to be a component.
 *
 * <p>With or without an index, a file may name a type that has this annotation, or that implements an interface which
 * has it, and a load then finds its class.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Component {}
