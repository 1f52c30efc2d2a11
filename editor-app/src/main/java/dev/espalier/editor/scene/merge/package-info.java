/** Compares and merges scenes as they are written, without a game's classes. */
@NullMarked
package dev.espalier.editor.scene.merge;

import org.jspecify.annotations.NullMarked;
