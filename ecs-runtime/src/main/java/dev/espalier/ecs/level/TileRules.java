package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/**
 * Rules that choose tiles from the values of an {@link IntGrid}, for the layers whose {@link AutoTiles} name them. In
 * each cell the rules are tried in order, and the tiles of an earlier rule lie above those of a later one. Write the
 * fields freely on the world's thread.
 */
@Tooltip("Rules that choose tiles from the values of an integer grid")
public final class TileRules {
    /** Several values that a pattern asks for as {@code @name}. */
    public record ValueGroup(String name, List<Integer> values) {}

    /** Rules that are switched on and off together. */
    public static final class Group {
        /** Unique among the groups. A merge matches groups by it, so give a new one a random number. */
        @Tooltip("Unique among the groups; a merge matches them by it")
        public int id;

        public String name = "";

        @Tooltip("Whether its rules run at all")
        public boolean enabled = true;

        /** Whether it runs only on layers that list its name in {@link AutoTiles#optionalGroups}. */
        @Tooltip("Runs only on the layers that list its name")
        public boolean optional;

        /** If there are any, it runs only on layers that have one of them in {@link AutoTiles#biomes}. */
        @Tooltip("Runs only on the layers that have one of these biomes; none for every layer")
        public List<String> biomes = new ArrayList<>();

        @Tooltip("Whether a layer needs all of those biomes")
        public boolean allBiomes;

        public List<TileRule> rules = new ArrayList<>();

        /** Enabled, with no rules. */
        public Group() {}
    }

    public List<Group> groups = new ArrayList<>();

    @Tooltip("Sets of values that a pattern asks for as @name")
    public List<ValueGroup> valueGroups = new ArrayList<>();

    /** A rule that places one of these, solid and with no offset, ends its cell as {@link TileRule#stop} does. */
    @Tooltip("Tiles of the first tileset that hide all beneath them, so that later rules are left out")
    public List<Integer> opaqueTiles = new ArrayList<>();

    /** For tiles that are not as high as the cells, and should hang from a cell's top. It moves none to another cell. */
    @Tooltip("How far every tile is drawn below its place")
    public int shiftY;

    /** With no rules. */
    public TileRules() {}
}
