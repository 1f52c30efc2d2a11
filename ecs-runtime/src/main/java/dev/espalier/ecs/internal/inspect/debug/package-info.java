/** Breakpoints, stepping, timing, plots and the event log, which all inspect a world between its systems. */
@NullMarked
package dev.espalier.ecs.internal.inspect.debug;

import org.jspecify.annotations.NullMarked;
