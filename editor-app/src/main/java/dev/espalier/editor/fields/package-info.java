/** Values as people read, type and edit them, driven only by the schema. */
@NullMarked
package dev.espalier.editor.fields;

import org.jspecify.annotations.NullMarked;
