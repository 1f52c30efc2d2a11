/** What every panel of one tab shares. */
@NullMarked
package dev.espalier.editor.session;

import org.jspecify.annotations.NullMarked;
