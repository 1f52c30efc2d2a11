/** The visual editor of the rules that choose tiles from an integer grid. */
@NullMarked
package dev.espalier.editor.panels.rules;

import org.jspecify.annotations.NullMarked;
