/** What a type can say about how it is stored and edited. */
@NullMarked
package dev.espalier.reflect.annotation;

import org.jspecify.annotations.NullMarked;
