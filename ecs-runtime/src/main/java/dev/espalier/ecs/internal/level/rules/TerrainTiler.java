package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TilesetData;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Chooses one layer's terrain tiles. For one thread. */
final class TerrainTiler {
    private static final List<String> PLACE_NAMES =
            List.of("top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right");

    final TerrainSet set;
    final TerrainLattice lattice;
    final TerrainChoices choices;

    /** The marks of the cell that was last asked about. */
    final int[] wanted = new int[TerrainMarks.PLACES];

    private final int seed;

    TerrainTiler(TilesetData data, TerrainSet set, AutoTiles settings, TileGrid grid) {
        this.set = set;
        seed = settings.seed;
        lattice = new TerrainLattice(settings, set, grid);
        boolean across = lattice.isDual() && grid.kind == TileGrid.Kind.ORTHOGONAL;
        choices = new TerrainChoices(
                data,
                set,
                settings.terrainTileset,
                across ? -(int) (grid.cellWidth / 2) : 0,
                lattice.isDual() ? -(int) (grid.cellHeight / 2) : 0);
    }

    /** Adds a cell's terrain tile to a stack, or else its kept tiles. False if no tile fits, and the nearest was added. */
    boolean stack(ValueWindow window, int x, int y, @Nullable CellContent hand, List<Part> out) {
        lattice.wanted(window, x, y, choices.graph, wanted);
        int checksum = HandTiles.checksumAt(hand);
        if (hand != null && checksum >= 0 && hand.parts().get(checksum).id() == TerrainMarks.checksum(wanted)) {
            out.addAll(hand.parts().subList(0, checksum));
            return true;
        }
        if (TerrainMarks.isBlank(wanted)) {
            return true;
        }
        TerrainChoices.Choice choice = choices.choose(wanted);
        out.add(choice.pick(CellRandom.fraction(seed, x, y)));
        return choice.fits;
    }

    /** The marks that were last wanted, in words. */
    String describeWanted() {
        StringJoiner text = new StringJoiner(", ");
        for (int place = 0; place < wanted.length; place++) {
            if (wanted[place] != 0) {
                text.add(nameOf(wanted[place])
                        + (place == TerrainMarks.MIDDLE ? " in the " : " at the ")
                        + PLACE_NAMES.get(place));
            }
        }
        return text.toString();
    }

    private String nameOf(int terrain) {
        return set.terrains().stream()
                .filter(it -> it.id() == terrain && !it.name().isEmpty())
                .map(TerrainType::name)
                .findFirst()
                .orElse("the value " + terrain);
    }
}
