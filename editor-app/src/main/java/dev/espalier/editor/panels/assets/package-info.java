/** Lists a project's files, finds the links between them, and moves them. Everything here blocks on the disk. */
@NullMarked
package dev.espalier.editor.panels.assets;

import org.jspecify.annotations.NullMarked;
