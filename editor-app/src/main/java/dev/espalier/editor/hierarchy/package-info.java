/** The tree of entities, and the commands that change it. */
@NullMarked
package dev.espalier.editor.hierarchy;

import org.jspecify.annotations.NullMarked;
