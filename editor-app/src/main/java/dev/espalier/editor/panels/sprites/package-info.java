/** Picking a sprite, or the frames of its animation, from a sheet or an atlas. */
@NullMarked
package dev.espalier.editor.panels.sprites;

import org.jspecify.annotations.NullMarked;
