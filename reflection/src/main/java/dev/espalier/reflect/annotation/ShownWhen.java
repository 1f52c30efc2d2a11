package dev.espalier.reflect.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A field that the inspector shows only while another field of the same object has one of some values. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface ShownWhen {
    /** The other field's stored name. */
    String field();

    /** The values as text, such as the names of enum constants. */
    String[] is() default "true";
}
