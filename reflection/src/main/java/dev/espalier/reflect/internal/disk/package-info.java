/** Writing files safely. */
@NullMarked
package dev.espalier.reflect.internal.disk;

import org.jspecify.annotations.NullMarked;
