/** Annotations that control how a type is stored and edited. */
@NullMarked
package dev.espalier.reflect.annotation;

import org.jspecify.annotations.NullMarked;
