/** The controls of fields. Each is made once for its field, and then only refreshed. */
@NullMarked
package dev.espalier.editor.panels.fields.view;

import org.jspecify.annotations.NullMarked;
