/** The world in two dimensions: drawing, picking and moving. */
@NullMarked
package dev.espalier.editor.viewport;

import org.jspecify.annotations.NullMarked;
