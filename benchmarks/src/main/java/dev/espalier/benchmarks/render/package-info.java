/** Times {@code espalier render} against Tiled's {@code tmxrasterizer}. */
@NullMarked
package dev.espalier.benchmarks.render;

import org.jspecify.annotations.NullMarked;
