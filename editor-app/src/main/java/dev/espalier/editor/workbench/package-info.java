/** One tab's arrangement of panels. */
@NullMarked
package dev.espalier.editor.workbench;

import org.jspecify.annotations.NullMarked;
