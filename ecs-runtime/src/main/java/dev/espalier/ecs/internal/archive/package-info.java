/** Reads and writes archive files, and implements the protocol's archive methods. */
@NullMarked
package dev.espalier.ecs.internal.archive;

import org.jspecify.annotations.NullMarked;
