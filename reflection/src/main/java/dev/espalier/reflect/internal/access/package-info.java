/** Fast field access and instantiation for arbitrary classes. */
@NullMarked
package dev.espalier.reflect.internal.access;

import org.jspecify.annotations.NullMarked;
