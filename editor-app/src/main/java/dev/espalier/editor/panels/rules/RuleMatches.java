package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.rules.LayerTiler;
import dev.espalier.ecs.internal.level.rules.TilingInput;
import dev.espalier.ecs.internal.level.rules.TilingSetup;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds which rules run in which cells. It runs a copy of them, in which each also places an invisible tile of its own. */
public final class RuleMatches {
    private static final int FIRST_MARK = 1 << 30;

    private final List<TileRule> all;
    private final Cells marked = new Cells();

    /** A rule with no tiles does not run, but {@code chosen} is shown where it would. */
    public RuleMatches(TilingSetup setup, TileRules rules, @Nullable TileRule chosen, TilingInput input, CellBox box) {
        all = rules.groups.stream().flatMap(group -> group.rules.stream()).toList();
        TileRules traced = RuleEditorModel.copy(rules);
        List<TileRule> copies =
                traced.groups.stream().flatMap(group -> group.rules.stream()).toList();
        for (int i = 0; i < copies.size(); i++) {
            TileRule rule = copies.get(i);
            Part mark = new Part(0, FIRST_MARK + i, false, false, false, 0, -rule.offsetX, -rule.offsetY, 0);
            rule.scatterX = Math.min(1, rule.scatterX);
            rule.scatterY = Math.min(1, rule.scatterY);
            rule.tiles = rule.tiles.isEmpty() && all.get(i).equals(chosen)
                    ? List.of(mark.toString())
                    : rule.tiles.stream()
                            .map(tiles -> tiles.strip() + "+" + mark)
                            .toList();
        }
        LayerTiler.of(setup.withRules(traced)).retile(input, box, marked);
    }

    /** The rules that run in a cell, from the top down. */
    public List<TileRule> at(int x, int y) {
        CellContent content = marked.get(x, y);
        return content == null
                ? List.of()
                : content.parts().stream()
                        .mapToInt(part -> part.id() - FIRST_MARK)
                        .filter(index -> index >= 0 && index < all.size())
                        .distinct()
                        .sorted()
                        .mapToObj(all::get)
                        .toList();
    }

    /** The cells in which any of these rules runs. */
    public Cells cellsOf(List<TileRule> rules) {
        Cells found = new Cells();
        IdentityHashMap<CellContent, Boolean> known = new IdentityHashMap<>();
        marked.forEach((x, y, content) -> {
            if (known.computeIfAbsent(content, it -> !Collections.disjoint(at(x, y), rules))) {
                found.set(x, y, content);
            }
        });
        return found;
    }
}
