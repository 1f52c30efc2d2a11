/** The tree of entities, and the commands that change it. */
@NullMarked
package dev.espalier.editor.panels.hierarchy;

import org.jspecify.annotations.NullMarked;
