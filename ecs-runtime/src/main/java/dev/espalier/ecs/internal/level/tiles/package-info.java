/** The geometry of grids and sheets that drawing and the editor's tools share. */
@NullMarked
package dev.espalier.ecs.internal.level.tiles;

import org.jspecify.annotations.NullMarked;
