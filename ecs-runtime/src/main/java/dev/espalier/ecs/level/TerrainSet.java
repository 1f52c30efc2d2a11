package dev.espalier.ecs.level;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Terrains that can border on each other. {@link TerrainTile}s say where each tile shows them.
 *
 * @param name unique in its tileset
 * @param dualGrid whether the painted cells of a corner set are the corners of its tiles, which then lie half a cell off
 * @param flipX whether a tile may be mirrored left to right to fit; likewise {@code flipY} and {@code rotate}
 * @param preferUnturned whether a tile that fits as it is comes before any that must be mirrored or turned
 * @param icon the tile that stands for it, or -1
 * @param formerNames what it was called before, by which levels may still know it
 */
public record TerrainSet(
        String name,
        Kind kind,
        boolean dualGrid,
        List<TerrainType> terrains,
        boolean flipX,
        boolean flipY,
        boolean rotate,
        boolean preferUnturned,
        int icon,
        String className,
        List<TileProperty> properties,
        List<String> formerNames) {
    /** Where neighbouring tiles must agree. */
    public enum Kind {
        CORNER,
        EDGE,
        /** Corners and edges. */
        MIXED;

        /** Whether a place of a tile counts, each axis from -1 to 1. The middle always does. */
        public boolean uses(int dx, int dy) {
            return this == MIXED || (dx == 0 && dy == 0) || (dx != 0 && dy != 0) == (this == CORNER);
        }
    }

    public TerrainSet {
        name = RecordDefaults.text(name);
        kind = Objects.requireNonNullElse(kind, Kind.CORNER);
        terrains = RecordDefaults.items(terrains);
        className = RecordDefaults.text(className);
        properties = RecordDefaults.items(properties);
        formerNames = RecordDefaults.items(formerNames);
    }

    /** Gives the defaults of the keys that a file leaves out. */
    public TerrainSet() {
        this("", Kind.CORNER, List.of());
    }

    /** A set whose tiles are never mirrored or turned. */
    public TerrainSet(String name, Kind kind, List<TerrainType> terrains) {
        this(name, kind, false, terrains, false, false, false, true, -1, "", List.of(), List.of());
    }

    /** Whether a tile with these {@link Tile#withFlips flips} may be used. */
    public boolean allows(boolean x, boolean y, boolean diagonal) {
        boolean mirrored = x ^ y ^ diagonal;
        return rotate ? !mirrored || flipX || flipY : !diagonal && (!x || flipX) && (!y || flipY);
    }

    /** Its present name becomes a former one. */
    public TerrainSet withName(String name) {
        List<String> former = Stream.concat(formerNames.stream(), Stream.of(this.name))
                .filter(it -> !it.isEmpty() && !it.equals(name))
                .toList();
        return new TerrainSet(
                name,
                kind,
                dualGrid,
                terrains,
                flipX,
                flipY,
                rotate,
                preferUnturned,
                icon,
                className,
                properties,
                former);
    }

    public TerrainSet withKind(Kind kind, boolean dualGrid) {
        return new TerrainSet(
                name,
                kind,
                dualGrid,
                terrains,
                flipX,
                flipY,
                rotate,
                preferUnturned,
                icon,
                className,
                properties,
                formerNames);
    }

    public TerrainSet withTerrains(List<TerrainType> terrains) {
        return new TerrainSet(
                name,
                kind,
                dualGrid,
                terrains,
                flipX,
                flipY,
                rotate,
                preferUnturned,
                icon,
                className,
                properties,
                formerNames);
    }

    public TerrainSet withTurns(boolean flipX, boolean flipY, boolean rotate, boolean preferUnturned) {
        return new TerrainSet(
                name,
                kind,
                dualGrid,
                terrains,
                flipX,
                flipY,
                rotate,
                preferUnturned,
                icon,
                className,
                properties,
                formerNames);
    }
}
