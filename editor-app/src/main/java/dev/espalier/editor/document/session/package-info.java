/** What a panel sees of its tab: the world, the selection and the commands. */
@NullMarked
package dev.espalier.editor.document.session;

import org.jspecify.annotations.NullMarked;
