/** Imports LDtk projects. */
@NullMarked
package dev.espalier.editor.importing.ldtk;

import org.jspecify.annotations.NullMarked;
