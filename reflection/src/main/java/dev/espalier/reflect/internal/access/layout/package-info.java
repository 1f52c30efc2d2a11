/** Field-by-field access to registered types, for code that works on whole columns. */
@NullMarked
package dev.espalier.reflect.internal.access.layout;

import org.jspecify.annotations.NullMarked;
