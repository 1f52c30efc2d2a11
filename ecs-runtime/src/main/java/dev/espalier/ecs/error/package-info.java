/** The one exception of the runtime. */
@NullMarked
package dev.espalier.ecs.error;

import org.jspecify.annotations.NullMarked;
