/** The view-models that format, parse and edit values, driven only by the schema. */
@NullMarked
package dev.espalier.editor.fields;

import org.jspecify.annotations.NullMarked;
