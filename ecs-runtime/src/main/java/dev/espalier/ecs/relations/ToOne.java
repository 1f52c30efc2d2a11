package dev.espalier.ecs.relations;

import dev.espalier.ecs.internal.feature.relations.ExclusiveRelation;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a relation that has at most one target on each entity: a new pair takes the place of the old one. */
@Documented
@ExclusiveRelation
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ToOne {}
