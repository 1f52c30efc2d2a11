/** A project's levels taken together: listing, reading and editing them, open in a tab or not, and the links between them. */
@NullMarked
package dev.espalier.editor.document.levels;

import org.jspecify.annotations.NullMarked;
