package dev.espalier.editor.panels.viewport.render;

import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;

/** A part of an image, multiplied by a colour. It is drawn from a copy, so that its neighbours never bleed in. */
public record TintedCut(Image sheet, BoundingRect source, Color tint) {
    long pixels() {
        return (long) (source.width() * source.height());
    }

    /** Copies the pixels. Any thread. */
    public Image image() {
        int width = (int) source.width();
        int height = (int) source.height();
        int[] argb = new int[width * height];
        var format = PixelFormat.getIntArgbInstance();
        sheet.getPixelReader()
                .getPixels((int) source.left(), (int) source.top(), width, height, format, argb, 0, width);
        for (int i = 0; i < argb.length; i++) {
            argb[i] = scaled(argb[i], 24, tint.getOpacity())
                    | scaled(argb[i], 16, tint.getRed())
                    | scaled(argb[i], 8, tint.getGreen())
                    | scaled(argb[i], 0, tint.getBlue());
        }
        WritableImage piece = new WritableImage(width, height);
        piece.getPixelWriter().setPixels(0, 0, width, height, format, argb, 0, width);
        return piece;
    }

    private static int scaled(int argb, int shift, double factor) {
        return (int) Math.round((argb >>> shift & 0xff) * factor) << shift;
    }
}
