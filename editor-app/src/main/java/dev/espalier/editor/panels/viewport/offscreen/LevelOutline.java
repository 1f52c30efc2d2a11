package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.LenientComponentReader;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A level among a world's entities: one that has a {@link LevelBounds}, or an imported LDtk level, whose rectangle and
 * background are its {@link Shape}.
 *
 * @param area its rectangle in the world
 * @param depth LDtk's {@code worldDepth}, or 0
 */
public record LevelOutline(long entity, String name, BoundingRect area, int depth) {
    public static final String LDTK_LEVEL = "LdtkLevelInfo";

    /** In the order of the hierarchy's slots. For the world's thread. */
    public static List<LevelOutline> in(WorldAccess world) {
        Map<Long, LevelOutline> found = new LinkedHashMap<>();
        for (long entity : holders(world, LDTK_LEVEL)) {
            Shape ground = read(world, entity, Shape.class, new Shape());
            int depth = fields(world, entity, LDTK_LEVEL).get("worldDepth") instanceof Num number
                    ? (int) number.asDouble()
                    : 0;
            BoundingRect own = BoundingRect.sized(
                    -ground.pivotX * ground.width, -ground.pivotY * ground.height, ground.width, ground.height);
            found.put(entity, of(world, entity, own, depth));
        }
        for (long entity : holders(world, LevelBounds.class.getSimpleName())) {
            LevelBounds bounds = read(world, entity, LevelBounds.class, new LevelBounds());
            found.put(
                    entity, of(world, entity, BoundingRect.sized(bounds.x, bounds.y, bounds.width, bounds.height), 0));
        }
        return found.values().stream()
                .filter(it -> it.area.width() > 0
                        && it.area.height() > 0
                        && Double.isFinite(it.area.width() + it.area.height()))
                .toList();
    }

    private static LevelOutline of(WorldAccess world, long entity, BoundingRect own, int depth) {
        return new LevelOutline(
                entity,
                Objects.requireNonNullElse(world.tree().name(entity), "Level"),
                own.through(placeOf(world, entity)),
                depth);
    }

    /** The entities that have a component of this short name. */
    public static List<Long> holders(WorldAccess world, String type) {
        return world.pools().stream()
                .filter(pool -> pool.type().shortName().equals(type))
                .flatMap(pool -> pool.entities().boxed())
                .toList();
    }

    /** The fields of an entity's component of this short name; none if it has no such component. */
    public static Value.Struct fields(WorldAccess world, long entity, String type) {
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (pool.type().shortName().equals(type) && pool.read(entity) instanceof Value.Struct fields) {
                return fields;
            }
        }
        return Value.struct().build();
    }

    private static <T> T read(WorldAccess world, long entity, Class<T> type, T blank) {
        return LenientComponentReader.into(blank, type, fields(world, entity, type.getSimpleName()));
    }

    /** The transform from an entity's space to the world's; the identity for no entity. */
    public static Affine2D placeOf(WorldAccess world, long entity) {
        Affine2D place = Affine2D.IDENTITY;
        for (long at = entity; at != HandleBits.NONE; at = world.tree().parent(at)) {
            Transform2D own = read(world, at, Transform2D.class, new Transform2D());
            place = Affine2D.of(own.x, own.y, own.rotation, own.scaleX, own.scaleY)
                    .times(place);
        }
        return place;
    }

    /** The edit that moves an entity this far in the world. */
    public static Edit shift(WorldAccess world, long entity, double dx, double dy) {
        Affine2D back = placeOf(world, world.tree().parent(entity)).inverse();
        Transform2D own = read(world, entity, Transform2D.class, new Transform2D());
        return Edit.put(
                HandleBits.text(entity),
                TypeNames.STANDARD + Transform2D.class.getSimpleName(),
                fields(world, entity, Transform2D.class.getSimpleName())
                        .with("x", Value.of((float) (own.x + back.xx() * dx + back.xy() * dy)))
                        .with("y", Value.of((float) (own.y + back.yx() * dx + back.yy() * dy))));
    }
}
