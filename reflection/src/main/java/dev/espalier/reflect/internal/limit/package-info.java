/** The one table of limits, which every module reads. */
@NullMarked
package dev.espalier.reflect.internal.limit;

import org.jspecify.annotations.NullMarked;
