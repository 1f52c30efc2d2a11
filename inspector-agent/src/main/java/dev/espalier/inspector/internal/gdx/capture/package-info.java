/** Records the draw calls of one frame of a libGDX game, with the owner of each shape. */
@NullMarked
package dev.espalier.inspector.internal.gdx.capture;

import org.jspecify.annotations.NullMarked;
