/** Questions about the kinds of a schema that the runtime and the editor share. */
@NullMarked
package dev.espalier.reflect.internal.kinds;

import org.jspecify.annotations.NullMarked;
