/** The forms that edit a project's settings and its designers' types. */
@NullMarked
package dev.espalier.editor.document.project.form;

import org.jspecify.annotations.NullMarked;
