/** One tab's arrangement of panels. */
@NullMarked
package dev.espalier.editor.shell.workbench;

import org.jspecify.annotations.NullMarked;
