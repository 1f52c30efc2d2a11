/** A folder of scenes, and what its espalier.json says about them. */
@NullMarked
package dev.espalier.editor.document.project;

import org.jspecify.annotations.NullMarked;
