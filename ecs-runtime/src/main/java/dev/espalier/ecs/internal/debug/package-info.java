/** Breakpoints, stepping, timing, plots and the log: whatever looks at a world between its systems. */
@NullMarked
package dev.espalier.ecs.internal.debug;

import org.jspecify.annotations.NullMarked;
