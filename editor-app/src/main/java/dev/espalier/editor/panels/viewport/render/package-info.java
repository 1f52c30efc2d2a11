/** Lays a frame out, and paints it on a canvas or into pixels. */
@NullMarked
package dev.espalier.editor.panels.viewport.render;

import org.jspecify.annotations.NullMarked;
