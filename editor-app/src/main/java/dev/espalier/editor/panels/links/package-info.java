/** Picking, checking and following the links between a project's levels. */
@NullMarked
package dev.espalier.editor.panels.links;

import org.jspecify.annotations.NullMarked;
