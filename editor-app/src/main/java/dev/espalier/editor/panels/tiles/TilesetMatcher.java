package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Renumbers cells for another layer, which may list the same tilesets in another order. */
final class TilesetMatcher {
    private final List<String> names;
    private final int[] positions;
    private final Map<CellContent, CellContent> renumbered = new HashMap<>();

    private TilesetMatcher(List<String> names, int[] positions) {
        this.names = names;
        this.positions = positions;
    }

    /** The same tileset is preferred, and else one of the same name, as in another scene. */
    static TilesetMatcher of(List<TilesetResolver.Found> from, List<TilesetResolver.Found> to) {
        TilesetMatcher byName =
                named(from.stream().map(TilesetResolver.Found::name).toList(), to);
        for (int i = 0; i < from.size(); i++) {
            TilesetResolver.Found wanted = from.get(i);
            Predicate<TilesetResolver.Found> same =
                    it -> it.isSameAs(wanted) && it.name().equals(wanted.name());
            int found = i < to.size() && same.test(to.get(i)) ? i : indexOf(to, same);
            byName.positions[i] = found >= 0 ? found : byName.positions[i];
        }
        return byName;
    }

    static TilesetMatcher named(List<String> from, List<TilesetResolver.Found> to) {
        return new TilesetMatcher(
                from,
                from.stream()
                        .mapToInt(name -> indexOf(to, it -> it.name().equals(name)))
                        .toArray());
    }

    private static int indexOf(List<TilesetResolver.Found> links, Predicate<TilesetResolver.Found> wanted) {
        return IntStream.range(0, links.size())
                .filter(i -> wanted.test(links.get(i)))
                .findFirst()
                .orElse(-1);
    }

    /** The name of a tileset that these cells use and the other layer lacks; null if there is none. */
    @Nullable
    String missing(Cells cells) {
        BitSet used = new BitSet();
        cells.forEach((x, y, content) -> {
            for (Part part : content.parts()) {
                used.set(Math.min(part.tileset(), positions.length));
            }
        });
        return used.stream()
                .filter(i -> i < positions.length && positions[i] < 0)
                .mapToObj(names::get)
                .findFirst()
                .orElse(null);
    }

    /** For a cell of which nothing is {@link #missing}. A tile that had no tileset before stays as it is. */
    CellContent renumber(CellContent content) {
        return renumbered.computeIfAbsent(content, it -> it.renumbered(positions));
    }
}
