/** Imports LDtk projects. */
@NullMarked
package dev.espalier.editor.scene.ldtk;

import org.jspecify.annotations.NullMarked;
