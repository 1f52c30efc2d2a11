/** The JSON encoding of an archive. */
@NullMarked
package dev.espalier.ecs.internal.archive.scene;

import org.jspecify.annotations.NullMarked;
