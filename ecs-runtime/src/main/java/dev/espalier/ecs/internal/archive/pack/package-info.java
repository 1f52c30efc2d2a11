/** The binary encoding of an archive. */
@NullMarked
package dev.espalier.ecs.internal.archive.pack;

import org.jspecify.annotations.NullMarked;
