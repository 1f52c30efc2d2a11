/** Very many entities that move in straight lines. */
@NullMarked
package dev.espalier.samples.swarm;

import org.jspecify.annotations.NullMarked;
