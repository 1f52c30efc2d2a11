package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRule;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Converts between blocks of a palette and the choices of a rule. A choice of several tiles is a stamp. */
final class RuleChoices {
    /** The point of a stamp that lies on the rule's cell. */
    enum Anchor {
        TOP_LEFT,
        TOP,
        TOP_RIGHT,
        LEFT,
        MIDDLE,
        RIGHT,
        BOTTOM_LEFT,
        BOTTOM,
        BOTTOM_RIGHT;

        String title() {
            return name().charAt(0)
                    + name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    private RuleChoices() {}

    /** Leaves out those that cannot be read. */
    static List<CellContent> of(TileRule rule) {
        return rule.tiles.stream()
                .map(text -> CellContent.parse(text.strip()))
                .filter(Objects::nonNull)
                .toList();
    }

    static boolean isStamp(CellContent choice) {
        return choice.parts().size() > 1;
    }

    static List<CellContent> singly(Cells block) {
        List<CellContent> choices = new ArrayList<>();
        block.forEach((x, y, content) -> choices.add(content));
        return choices;
    }

    static CellContent stamp(Cells block, TileGrid grid) {
        List<Part> parts = new ArrayList<>();
        block.forEach((x, y, content) ->
                parts.add(shifted(content.top(), (int) Math.round(grid.centerX(x, y) - grid.centerX(0, 0)), (int)
                        Math.round(grid.centerY(x, y) - grid.centerY(0, 0)))));
        return new CellContent(parts);
    }

    @SuppressWarnings("EnumOrdinal") // The anchors are declared row by row.
    static CellContent anchored(CellContent stamp, Anchor anchor, boolean yUp) {
        IntSummaryStatistics xs = stamp.parts().stream().mapToInt(Part::dx).summaryStatistics();
        IntSummaryStatistics ys = stamp.parts().stream().mapToInt(Part::dy).summaryStatistics();
        int row = yUp ? 2 - anchor.ordinal() / 3 : anchor.ordinal() / 3;
        int x = xs.getMin() + (xs.getMax() - xs.getMin()) * (anchor.ordinal() % 3) / 2;
        int y = ys.getMin() + (ys.getMax() - ys.getMin()) * row / 2;
        return new CellContent(
                stamp.parts().stream().map(it -> shifted(it, -x, -y)).toList());
    }

    private static Part shifted(Part it, int dx, int dy) {
        return new Part(
                it.tileset(),
                it.id(),
                it.flipX(),
                it.flipY(),
                it.diagonal(),
                it.rotation(),
                it.dx() + dx,
                it.dy() + dy,
                it.opacity());
    }
}
