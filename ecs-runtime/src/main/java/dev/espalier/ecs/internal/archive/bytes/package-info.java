/** The binary encoding that packs, recordings and the viewport's frames share. */
@NullMarked
package dev.espalier.ecs.internal.archive.bytes;

import org.jspecify.annotations.NullMarked;
