/** Draws many small pictures into pixels, which is several times quicker than a canvas without a graphics card. */
@NullMarked
package dev.espalier.editor.raster;

import org.jspecify.annotations.NullMarked;
