/** Entity slots, and pages of components indexed by slot, with presence bitmaps. */
@NullMarked
package dev.espalier.ecs.internal.core.storage;

import org.jspecify.annotations.NullMarked;
