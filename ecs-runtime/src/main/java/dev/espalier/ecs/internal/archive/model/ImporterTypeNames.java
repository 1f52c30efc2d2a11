package dev.espalier.ecs.internal.archive.model;

import java.util.regex.Pattern;

/** The types that the importers of Tiled and LDtk name themselves, and not after a class or an entity of a map. */
public final class ImporterTypeNames {
    private static final Pattern NAMES =
            Pattern.compile("(tiled|ldtk)\\.TileNotes|(tiled|ldtk|imported)\\.ImportedBackdrop"
                    + "|tiled\\.Tiled(Text|Parallax|EmptyProperties|ProjectProperties|(Map|Layer|Object|Tileset)Info)"
                    + "|ldtk\\.(LevelFields|GridPoint|TileRect|LdtkTags|Ldtk(Project|World|Level|Layer)Info)");

    private ImporterTypeNames() {}

    public static boolean contains(String type) {
        return NAMES.matcher(type).matches();
    }
}
