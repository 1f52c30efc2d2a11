/** Reads and writes archive files. */
@NullMarked
package dev.espalier.ecs.internal.archive;

import org.jspecify.annotations.NullMarked;
