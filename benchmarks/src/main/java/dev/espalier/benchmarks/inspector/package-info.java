/** What inspecting costs a game, and how soon the editor answers. */
@NullMarked
package dev.espalier.benchmarks.inspector;

import org.jspecify.annotations.NullMarked;
