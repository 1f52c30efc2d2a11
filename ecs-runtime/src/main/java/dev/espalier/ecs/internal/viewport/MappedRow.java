package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.reflect.value.Value;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Derives an entity's pose, sprite and shape from its mapped types, where it has no standard component for them. */
final class MappedRow {
    private final LevelRow row;
    private final Mapping mapping;
    private final Map<Aspect, Slot> slots = new EnumMap<>(Aspect.class);
    private Value points = Value.ofNull();

    MappedRow(LevelRow row, Mapping mapping) {
        this.row = row;
        this.mapping = mapping;
    }

    /** Adds to a node that holds the standard components alone. */
    LevelNode complete(LevelNode node, Affine above, AssetLinks links) {
        Pose pose = node.pose() != null ? node.pose() : pose();
        Sprite sprite = node.sprite() != null || pose == null ? null : sprite(links);
        Shape shape = node.shape() != null ? null : outline();
        if (node.shape() == null && shape == null && pose != null && !slots.containsKey(Aspect.WIDTH)) {
            shape = bounds();
        }
        if (pose == null && shape == null) {
            return node;
        }
        double order = node.sprite() == null && node.shape() == null ? number(Aspect.ORDER, 0) : 0;
        String icon = row.readings().stream()
                .map(each -> each.type().icon())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
        return node.with(
                Pose.below(above, pose),
                pose,
                sprite != null ? sprite : node.sprite(),
                shape != null ? shape : node.shape(),
                new Mapped(slots, icon, order, points, sprite != null, shape != null));
    }

    private Probes.@Nullable Reading giverOf(Aspect aspect) {
        for (Probes.Reading reading : row.readings()) {
            if (reading.type().slots().containsKey(aspect)) {
                return reading;
            }
        }
        return null;
    }

    /** Reads an aspect, and records its field as being in effect. */
    private @Nullable Object take(Aspect aspect) {
        Probes.Reading giver = giverOf(aspect);
        if (giver == null) {
            return null;
        }
        slots.put(aspect, Objects.requireNonNull(giver.type().slots().get(aspect)));
        return giver.values().get(aspect);
    }

    private double number(Aspect aspect, double otherwise) {
        return take(aspect) instanceof Double number ? number : otherwise;
    }

    private String text(Aspect aspect) {
        return take(aspect) instanceof String text ? text : "";
    }

    private boolean has(Mapping.Option option) {
        for (Probes.Reading reading : row.readings()) {
            if (reading.type().options().contains(option)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Pose pose() {
        Probes.Reading giver = giverOf(Aspect.X);
        if (giver == null || giverOf(Aspect.Y) == null) {
            return null;
        }
        return new Pose(
                number(Aspect.X, 0),
                number(Aspect.Y, 0),
                number(Aspect.ROTATION, 0),
                number(Aspect.SCALE_X, 1),
                number(Aspect.SCALE_Y, 1),
                !giver.type().options().contains(Mapping.Option.FROM_PARENT));
    }

    private float pivot() {
        return has(Mapping.Option.AT_CORNER) ? 0 : 0.5f;
    }

    private @Nullable Sprite sprite(AssetLinks links) {
        String file = text(Aspect.IMAGE);
        String region = text(Aspect.REGION);
        boolean beside = !file.isEmpty() && has(Mapping.Option.BESIDE_SCENE);
        for (Probes.Reading reading : row.readings()) {
            file = file.isEmpty() ? reading.type().image() : file;
        }
        if (file.isEmpty() || (region.isEmpty() && slots.containsKey(Aspect.REGION) && file.endsWith(".atlas"))) {
            return null;
        }
        String uri = links.resolve(beside ? row.source() : mapping.assets(), file);
        Sprite sprite = new Sprite(file.endsWith(".atlas") ? uri + "#" + region : uri);
        sprite.pivotX = pivot();
        sprite.pivotY = pivot();
        if (!has(Mapping.Option.NATURAL_SIZE)) {
            sprite.width = (float) number(Aspect.WIDTH, 0);
            sprite.height = (float) number(Aspect.HEIGHT, 0);
        }
        return sprite;
    }

    private @Nullable Shape outline() {
        Aspect aspect = giverOf(Aspect.PATH) != null ? Aspect.PATH : Aspect.POLYGON;
        if (!(take(aspect) instanceof Value list)) {
            slots.remove(aspect);
            return null;
        }
        points = list;
        Shape shape = plain();
        shape.kind = aspect == Aspect.PATH ? Shape.Kind.POLYLINE : Shape.Kind.POLYGON;
        shape.points = Vertices.of(list);
        return shape;
    }

    private @Nullable Shape bounds() {
        if (giverOf(Aspect.WIDTH) == null || giverOf(Aspect.HEIGHT) == null) {
            return null;
        }
        Shape shape = plain();
        shape.width = (float) number(Aspect.WIDTH, 0);
        shape.height = (float) number(Aspect.HEIGHT, 0);
        shape.pivotX = pivot();
        shape.pivotY = pivot();
        return shape;
    }

    private Shape plain() {
        Shape shape = new Shape();
        shape.fill = "#4c9aff26";
        // Drawn as one pixel at any zoom.
        shape.strokeWidth = Float.MIN_NORMAL;
        return shape;
    }
}
