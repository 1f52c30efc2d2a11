/** Safe file writes, and the limits on input and memory. */
@NullMarked
package dev.espalier.reflect.internal.io;

import org.jspecify.annotations.NullMarked;
