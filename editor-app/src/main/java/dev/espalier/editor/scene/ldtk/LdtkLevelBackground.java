package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A level's background image, fitted by the size that its file has now, as LDtk does. */
record LdtkLevelBackground(SceneDraft draft, ImportNode level, ImportNode image, int order) {
    /** Along one axis: the pixels of the image that show, and where in the level. */
    private record Span(double source, double pixels, double start, double scale) {}

    void addTo(SceneDraft.Item parent) {
        Optional<ImageSize> size = image.imageSize();
        ImportNode recorded = level.get("__bgPos");
        Span across = new Span(0, 0, 0, 1);
        Span down = across;
        if (size.isPresent()) {
            double x = level.number("pxWid", 0) / size.get().width();
            double y = level.number("pxHei", 0) / size.get().height();
            across = fitted(size.get().width(), "pxWid", "bgPivotX", scale(x, y));
            down = fitted(size.get().height(), "pxHei", "bgPivotY", scale(y, x));
        } else if (!recorded.isAbsent()) {
            across = recorded(recorded, 0);
            down = recorded(recorded, 1);
        }
        SceneDraft.Item item = draft.add(parent.id() + "-background", "Background", parent);
        if (!level.text("bgPos").equals("Repeat") || across.pixels < 1 || down.pixels < 1) {
            show(item, across, down);
            return;
        }
        item.with(new Transform2D());
        List<Span> columns = repeated(across, "pxWid", "bgPivotX");
        List<Span> rows = repeated(down, "pxHei", "bgPivotY");
        int copies = draft.copies(image, (long) columns.size() * rows.size());
        for (int i = 0; i < copies; i++) {
            int column = i % columns.size();
            int row = i / columns.size();
            show(draft.add(item.id() + "-at-" + column + "," + row, "", item), columns.get(column), rows.get(row));
        }
    }

    /** Takes the scales at which the image would span the level along this axis and along the other. */
    private double scale(double own, double other) {
        return switch (level.text("bgPos")) {
            case "Contain" -> Math.min(own, other);
            case "Cover" -> Math.max(own, other);
            case "CoverDirty" -> own;
            default -> 1;
        };
    }

    private Span fitted(int pixels, String extent, String pivot, double scale) {
        double room = level.number(extent, 0);
        double shown = scale > 0 ? Math.min(pixels, room / scale) : pixels;
        double share = level.number(pivot, 0.5);
        return new Span(share * (pixels - shown), shown, (int) (share * (room - shown * scale)), scale);
    }

    private static Span recorded(ImportNode position, int axis) {
        return new Span(
                position.get("cropRect").numberAt(axis),
                position.get("cropRect").numberAt(axis + 2),
                position.get("topLeftPx").numberAt(axis),
                position.get("scale").numberAt(axis));
    }

    /** Copies that are lined up on the pivot, and cut at the level's edges. */
    private List<Span> repeated(Span one, String extent, String pivot) {
        long room = level.count(extent, 0);
        long pitch = (long) one.pixels;
        long first = -Math.floorMod(-Math.round(level.number(pivot, 0.5) * (room - pitch)), pitch);
        return IntStream.iterate(0, i -> i <= SceneDraft.MAX_COPIES && first + i * pitch < room, i -> i + 1)
                .mapToObj(i -> {
                    long start = first + i * pitch;
                    long left = Math.max(0, start);
                    return new Span(one.source + left - start, (double) Math.min(room, start + pitch) - left, left, 1);
                })
                .toList();
    }

    private void show(SceneDraft.Item item, Span across, Span down) {
        Sprite sprite = new Sprite(draft.image(image));
        sprite.pivotX = 0;
        sprite.pivotY = 0;
        sprite.order = order;
        sprite.sourceWidth = (int) Math.round(across.pixels);
        sprite.sourceHeight = (int) Math.round(down.pixels);
        // Rounding the start and the length apart could reach one pixel past the image.
        sprite.sourceX = (int) Math.max(0, Math.round(across.source + across.pixels) - sprite.sourceWidth);
        sprite.sourceY = (int) Math.max(0, Math.round(down.source + down.pixels) - sprite.sourceHeight);
        sprite.width = (float) (across.pixels * across.scale);
        sprite.height = (float) (down.pixels * down.scale);
        item.with(new Transform2D((float) across.start, (float) down.start))
                .with(sprite)
                .asBackdrop();
    }
}
