package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.geometry.Affine2D;

/** A flip or a quarter turn, of a tile's picture and of the places in a block of cells. */
enum TileTurn {
    FLIP_X("Flip"),
    FLIP_Y("Flip"),
    CLOCKWISE("Turn");

    final String verb;

    TileTurn(String verb) {
        this.verb = verb;
    }

    /** What it does to places in a layer. Where the rows run up the screen, clockwise is the other way round. */
    Affine2D ofPlaces(boolean yUp) {
        return switch (this) {
            case FLIP_X -> new Affine2D(-1, 0, 0, 1, 0, 0);
            case FLIP_Y -> new Affine2D(1, 0, 0, -1, 0, 0);
            case CLOCKWISE -> Affine2D.of(0, 0, yUp ? -90 : 90, 1, 1);
        };
    }

    CellContent of(CellContent content) {
        return new CellContent(content.parts().stream().map(this::of).toList());
    }

    /** A quarter turn clockwise is a diagonal flip and then one from left to right. */
    Part of(Part it) {
        return switch (this) {
            case FLIP_X -> with(it, !it.flipX(), it.flipY(), it.diagonal(), -it.rotation(), -it.dx(), it.dy());
            case FLIP_Y -> with(it, it.flipX(), !it.flipY(), it.diagonal(), -it.rotation(), it.dx(), -it.dy());
            case CLOCKWISE -> with(it, !it.flipY(), it.flipX(), !it.diagonal(), it.rotation(), -it.dy(), it.dx());
        };
    }

    static Part with(Part it, boolean flipX, boolean flipY, boolean diagonal, int rotation, int dx, int dy) {
        return new Part(it.tileset(), it.id(), flipX, flipY, diagonal, rotation, dx, dy, it.opacity());
    }
}
