/** Searching all of a project's levels, finding the usages of an entity, and editing every match. */
@NullMarked
package dev.espalier.editor.panels.search;

import org.jspecify.annotations.NullMarked;
