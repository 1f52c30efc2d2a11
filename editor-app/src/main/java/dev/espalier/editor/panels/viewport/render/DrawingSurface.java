package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TextBlock;
import java.util.List;

/** What shapes and text are drawn on: the viewport's canvas, or the pixels of a picture that has no display. */
public interface DrawingSurface {
    /** A block's lines and its font's measures, at {@link TextLine#FONT_SIZE}. */
    record TextLayout(double baseline, double lineHeight, List<TextLine> lines) {}

    void setTransform(Affine2D map);

    /** The colours are as components have them. */
    void setColors(String fill, String stroke, double opacity);

    /** A width of 0 draws no outline. */
    void setLine(double width, boolean roundCorners);

    void drawRectangle(BoundingRect box);

    void drawEllipse(BoundingRect box);

    /** Only a closed one is filled. */
    void drawPolygon(double[][] corners, boolean closed);

    /** Takes a block's font for {@link #drawText}, and breaks it into lines that are at most this wide. */
    TextLayout layOut(TextBlock block, double room);

    /** From the left end of the baseline, in the fill colour. */
    void drawText(String line, double x, double y);
}
