/** Where a tab's panels are: the layouts as data, and the docks, dividers and floating windows that show one. */
@NullMarked
package dev.espalier.editor.shell.docking;

import org.jspecify.annotations.NullMarked;
