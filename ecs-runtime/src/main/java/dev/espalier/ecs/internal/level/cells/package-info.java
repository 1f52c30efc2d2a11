/** The cells of tile layers and integer grids: in memory, and as the text of files and patches. */
@NullMarked
package dev.espalier.ecs.internal.level.cells;

import org.jspecify.annotations.NullMarked;
