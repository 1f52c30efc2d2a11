/** Times the capture of a libGDX game's frames. It needs a display with OpenGL. */
@NullMarked
package dev.espalier.benchmarks.picture;

import org.jspecify.annotations.NullMarked;
