/** The files of a project: what is there, what links to what, and how they move. Everything here blocks on the disk. */
@NullMarked
package dev.espalier.editor.assets;

import org.jspecify.annotations.NullMarked;
