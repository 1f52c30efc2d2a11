/** Comparing scenes, picking sides in their conflicts, and making git use both. */
@NullMarked
package dev.espalier.editor.merge;

import org.jspecify.annotations.NullMarked;
