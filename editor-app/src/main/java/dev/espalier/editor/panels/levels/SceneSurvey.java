package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.offscreen.LevelOutline;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Dimension2D;
import org.jspecify.annotations.Nullable;

/**
 * What a scene says about its levels.
 *
 * @param mapSpace the transform from the space of its imported map to the world's; the identity if it has none
 * @param ldtkWorld the entity that holds an LDtk world's layout, or 0
 * @param grid a cell of that world's grid, which is empty if its levels lie freely
 */
record SceneSurvey(List<LevelOutline> outlines, Affine2D mapSpace, long ldtkWorld, Dimension2D grid) {
    static final String LDTK_WORLD = "LdtkWorldInfo";
    static final Dimension2D NO_GRID = new Dimension2D(0, 0);
    static final SceneSurvey NONE = new SceneSurvey(List.of(), Affine2D.IDENTITY, HandleBits.NONE, NO_GRID);

    private static final String GRID_LAYOUT = "GridVania";

    static SceneSurvey of(World scene) {
        WorldAccess world = WorldInternals.inside(scene);
        long map = world.pools().stream()
                .filter(pool -> ImportMarks.marksMap(pool.type()))
                .flatMapToLong(PoolAccess::entities)
                .findFirst()
                .orElse(HandleBits.NONE);
        long ldtk = LevelOutline.holders(world, LDTK_WORLD).stream().findFirst().orElse(HandleBits.NONE);
        Value.Struct layout =
                ldtk == HandleBits.NONE ? Value.struct().build() : LevelOutline.fields(world, ldtk, LDTK_WORLD);
        Dimension2D grid = layout.get("worldLayout").equals(Value.of(GRID_LAYOUT))
                        && layout.get("worldGridWidth") instanceof Num width
                        && layout.get("worldGridHeight") instanceof Num height
                ? new Dimension2D(width.asDouble(), height.asDouble())
                : NO_GRID;
        return new SceneSurvey(LevelOutline.in(world), LevelOutline.placeOf(world, map), ldtk, grid);
    }

    /** Whether the scene is a world of rooms, and not one level. */
    boolean holdsRooms() {
        return outlines.size() > 1 || (ldtkWorld != HandleBits.NONE && !outlines.isEmpty());
    }

    /** The transform from the scene's space to one with y down, whose origin a world file places. */
    Affine2D toPicture(@Nullable Path file, boolean yUp) {
        if (file != null && WorldListing.isMap(file) && mapSpace.inverse().isFinite()) {
            return mapSpace.inverse();
        }
        return yUp ? new Affine2D(1, 0, 0, -1, 0, 0) : Affine2D.IDENTITY;
    }

    /** The edit that adds a level entity, for a rectangle around the origin with y down. */
    Edit boundsEdit(String name, BoundingRect area, @Nullable Path file, boolean yUp) {
        BoundingRect own = area.through(toPicture(file, yUp).inverse());
        Value.Struct bounds = Value.struct()
                .put("x", Value.of((float) own.left()))
                .put("y", Value.of((float) own.top()))
                .put("width", Value.of((float) own.width()))
                .put("height", Value.of((float) own.height()))
                .build();
        String type = TypeNames.STANDARD + LevelBounds.class.getSimpleName();
        return Edit.create("level", name, null, Value.struct().put(type, bounds).build());
    }

    /** The edits that give the LDtk world this grid. */
    List<Edit> gridEdits(Dimension2D cell) {
        Value.Struct.Builder fields = Value.struct().put("worldLayout", cell.getWidth() > 0 ? GRID_LAYOUT : "Free");
        if (cell.getWidth() > 0) {
            fields.put("worldGridWidth", Math.round(cell.getWidth()))
                    .put("worldGridHeight", Math.round(cell.getHeight()));
        }
        return fields.build().fields().entrySet().stream()
                .map(field -> Edit.set(
                        HandleBits.text(ldtkWorld), LDTK_WORLD, FieldPath.root().key(field.getKey()), field.getValue()))
                .toList();
    }
}
