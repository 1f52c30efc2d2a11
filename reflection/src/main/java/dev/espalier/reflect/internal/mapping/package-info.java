/** How the objects of each kind of Java type are encoded, decoded, entered by path, copied and relinked. */
@NullMarked
package dev.espalier.reflect.internal.mapping;

import org.jspecify.annotations.NullMarked;
