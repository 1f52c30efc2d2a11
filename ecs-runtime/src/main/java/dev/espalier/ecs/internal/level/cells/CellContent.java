package dev.espalier.ecs.internal.level.cells;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The immutable content of one cell: an integer, with further attributes for a tile, or a stack of them. */
public final class CellContent {
    private static final Pattern PART = Pattern.compile(
            "(?:(\\d+):)?(-?\\d+)(h)?(v)?(d)?(?:r(\\d+))?(?:@(-?\\d+),(-?\\d+))?(?:~([01](?:\\.\\d+)?))?");

    /** One tile of a stack. The opacity is in thousandths. */
    public record Part(
            int tileset,
            int id,
            boolean flipX,
            boolean flipY,
            boolean diagonal,
            int rotation,
            int dx,
            int dy,
            int opacity) {
        public static final int SOLID = 1000;

        public Part {
            rotation = Math.floorMod(rotation, 360);
            if (tileset < 0) {
                throw new IllegalArgumentException("a tileset's position in its layer cannot be " + tileset);
            }
            if (opacity < 0 || opacity > SOLID) {
                throw new IllegalArgumentException("a tile's opacity is from 0 to 1");
            }
        }

        public static Part of(int tileset, int id) {
            return new Part(tileset, id, false, false, false, 0, 0, 0, SOLID);
        }

        @Override
        public String toString() {
            return (tileset == 0 ? "" : tileset + ":")
                    + id
                    + (flipX ? "h" : "")
                    + (flipY ? "v" : "")
                    + (diagonal ? "d" : "")
                    + (rotation == 0 ? "" : "r" + rotation)
                    + (dx == 0 && dy == 0 ? "" : "@" + dx + "," + dy)
                    + (opacity == SOLID
                            ? ""
                            : "~"
                                    + BigDecimal.valueOf(opacity, 3)
                                            .stripTrailingZeros()
                                            .toPlainString());
        }
    }

    private final List<Part> parts;
    private final String text;
    final long hash;
    final long reach;

    /** From the bottom up; at least one. */
    public CellContent(List<Part> parts) {
        this.parts = List.copyOf(parts);
        this.text = parts.stream().map(Part::toString).collect(Collectors.joining("+"));
        long fnv = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            fnv = (fnv ^ text.charAt(i)) * 0x100000001b3L;
        }
        long furthest = 0;
        for (Part part : parts) {
            furthest = Math.max(furthest, Math.max(Math.abs((long) part.dx), Math.abs((long) part.dy)));
        }
        this.hash = fnv;
        this.reach = furthest;
    }

    public static CellContent of(int number) {
        return new CellContent(List.of(Part.of(0, number)));
    }

    /** Null if the text is not a cell's. */
    public static @Nullable CellContent parse(String text) {
        List<Part> parts = new ArrayList<>();
        try {
            for (String each : text.split("\\+", -1)) {
                Matcher it = PART.matcher(each);
                if (!it.matches()) {
                    return null;
                }
                int opacity = it.group(9) == null ? Part.SOLID : Math.round(Float.parseFloat(it.group(9)) * Part.SOLID);
                parts.add(new Part(
                        whole(it, 1),
                        whole(it, 2),
                        it.group(3) != null,
                        it.group(4) != null,
                        it.group(5) != null,
                        whole(it, 6),
                        whole(it, 7),
                        whole(it, 8),
                        opacity));
            }
        } catch (IllegalArgumentException outOfRange) {
            return null;
        }
        return new CellContent(parts);
    }

    private static int whole(Matcher match, int group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }

    public List<Part> parts() {
        return parts;
    }

    public Part top() {
        return parts.get(parts.size() - 1);
    }

    /** With each tileset at the position that the array gives for it. One past the array's end stays. */
    public CellContent renumbered(int[] positions) {
        return new CellContent(parts.stream()
                .map(it -> new Part(
                        it.tileset < positions.length ? positions[it.tileset] : it.tileset,
                        it.id,
                        it.flipX,
                        it.flipY,
                        it.diagonal,
                        it.rotation,
                        it.dx,
                        it.dy,
                        it.opacity))
                .toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CellContent content && text.equals(content.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
