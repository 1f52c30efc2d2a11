/** The view-models that format, parse and edit values, driven only by the schema. */
@NullMarked
package dev.espalier.editor.panels.fields;

import org.jspecify.annotations.NullMarked;
