package dev.espalier.reflect.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method, from {@code Value} to {@code Value}, that brings a stored value of its class from one {@link
 * Version} to the next. A load runs each step from the file's version on, and then matches fields by name. Parts of the
 * value whose own types have migrations have been through them already. References in it are to be moved, not read.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Migration {
    /** The version that the method is given. */
    int from();
}
