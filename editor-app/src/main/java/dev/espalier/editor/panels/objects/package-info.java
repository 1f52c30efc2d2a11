/** Browses any of a running game's objects, edits their fields and calls their methods. */
@NullMarked
package dev.espalier.editor.panels.objects;

import org.jspecify.annotations.NullMarked;
