package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/** One of the {@link TileRules}: where the values around a cell fit a pattern, it places tiles there. */
public final class TileRule {
    /** Which lines of a repeating rule are shifted by one cell. */
    public enum Checker {
        NONE,
        /** Every other row that it runs on. */
        ROWS,
        /** Every other column that it runs on. */
        COLUMNS
    }

    /** The {@link #outside} with which a pattern never fits if it asks for a cell beyond the map's edge. */
    public static final int NO_MATCH = -1;

    /** Unique among the rules. It seeds the rule's random choices, and a merge matches rules by it. */
    @Tooltip("Unique among the rules; it seeds the random choices")
    public int id;

    public boolean enabled = true;

    /**
     * The rows of a square with an odd side of up to 9, whose middle is the cell. Spaces separate the conditions:
     * {@code .} for whatever, {@code 3} for that value, {@code 0} for empty, {@code *} for not empty, {@code @name} for a
     * {@link TileRules.ValueGroup}, and {@code !} before any but the first for its opposite.
     */
    @Tooltip("Rows of conditions: . whatever, 3 that value, 0 empty, * not empty, @name a group, !3 any other")
    public List<String> pattern = new ArrayList<>();

    /** One of these is chosen at random. Each is written as a cell of a scene is; a stamp is {@code 4+5@16,0}. */
    @Tooltip("One is chosen at random: a tile such as 12, or a stamp such as 4+5@16,0")
    public List<String> tiles = new ArrayList<>();

    @Tooltip("Also tries the pattern mirrored left to right, and then mirrors the tiles")
    public boolean flipX;

    @Tooltip("Also tries the pattern mirrored top to bottom, and then mirrors the tiles")
    public boolean flipY;

    @Tooltip("Whether a match leaves out the later rules in that cell")
    public boolean stop = true;

    /** In steps of a hundredth. */
    @Range(min = 0, max = 1)
    @Tooltip("The share of the cells that it runs on")
    public double chance = 1;

    @Range(min = 0, max = 1)
    @Tooltip("0 is invisible, 1 is solid")
    public float opacity = 1;

    /** The value of the cells beyond {@link AutoTiles#columns} and {@link AutoTiles#rows}, or {@link #NO_MATCH}. */
    @Range(min = NO_MATCH)
    @Tooltip("The value of cells beyond the map's edge; with -1 a pattern that asks for one does not fit")
    public int outside = NO_MATCH;

    @Range(min = 1)
    @Tooltip("Runs on every so many columns")
    public int moduloX = 1;

    @Range(min = 1)
    @Tooltip("Runs on every so many rows")
    public int moduloY = 1;

    @Tooltip("One of the columns that it runs on")
    public int phaseX;

    @Tooltip("One of the rows that it runs on")
    public int phaseY;

    @Tooltip("Shifts every other row or column that it runs on by one cell")
    public Checker checker = Checker.NONE;

    @Tooltip("How far its tiles are drawn to the right")
    public int offsetX;

    @Tooltip("How far its tiles are drawn below")
    public int offsetY;

    @Range(min = 0)
    @Tooltip("Up to this much is added to offsetX at random")
    public int scatterX;

    @Range(min = 0)
    @Tooltip("Up to this much is added to offsetY at random")
    public int scatterY;

    @Tooltip("Runs only in patches, which cover about half of the map")
    public boolean noise;

    public int noiseSeed;

    @Range(min = 0)
    @Tooltip("Smaller gives larger patches")
    public double noiseScale = 0.2;

    @Range(min = 1, max = 8)
    @Tooltip("More gives rougher patches")
    public int noiseOctaves = 2;

    /** With no pattern and no tiles. */
    public TileRule() {}
}
