package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import dev.espalier.reflect.value.Value;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Derives an entity's pose, sprite and shape from its mapped types, where it has no standard component for them. */
final class MappedNodeBuilder {
    /** A region as a libGDX game's art is named: an image, and a rectangle or a name in that page's atlas. */
    private static final Pattern ART_NAME = Pattern.compile("(.+?\\.(?i:png|jpe?g|gif|bmp))#(.+)");

    private final LevelRow row;
    private final ViewportMapping mapping;
    private final Map<MappedAspect, AspectField> slots = new EnumMap<>(MappedAspect.class);
    private Value points = Value.ofNull();

    MappedNodeBuilder(LevelRow row, ViewportMapping mapping) {
        this.row = row;
        this.mapping = mapping;
    }

    /** Adds to a node that holds the standard components alone. */
    LevelNode complete(LevelNode node, Affine2D above, AssetUriResolver links) {
        EntityPose pose = node.pose() != null ? node.pose() : pose();
        Sprite sprite = node.sprite() != null || pose == null ? null : sprite(links);
        Shape shape = node.shape() != null ? null : outline();
        if (node.shape() == null && shape == null && pose != null && !slots.containsKey(MappedAspect.WIDTH)) {
            shape = bounds();
        }
        if (pose == null && shape == null) {
            return node;
        }
        double order = node.sprite() == null && node.shape() == null ? number(MappedAspect.ORDER, 0) : 0;
        String icon = row.readings().stream()
                .map(each -> each.type().icon())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
        return node.with(
                EntityPose.below(above, pose),
                pose,
                sprite != null ? sprite : node.sprite(),
                shape != null ? shape : node.shape(),
                new MappedAspects(slots, icon, order, points, sprite != null, shape != null));
    }

    private MappedFieldProbes.@Nullable Reading providerOf(MappedAspect aspect) {
        for (MappedFieldProbes.Reading reading : row.readings()) {
            if (reading.type().slots().containsKey(aspect)) {
                return reading;
            }
        }
        return null;
    }

    /** Reads an aspect, and records its field as being in effect. */
    private @Nullable Object take(MappedAspect aspect) {
        MappedFieldProbes.Reading giver = providerOf(aspect);
        if (giver == null) {
            return null;
        }
        slots.put(aspect, Objects.requireNonNull(giver.type().slots().get(aspect)));
        return giver.values().get(aspect);
    }

    private double number(MappedAspect aspect, double otherwise) {
        return take(aspect) instanceof Double number ? number : otherwise;
    }

    private String text(MappedAspect aspect) {
        return take(aspect) instanceof String text ? text : "";
    }

    private boolean has(ViewportMapping.Option option) {
        for (MappedFieldProbes.Reading reading : row.readings()) {
            if (reading.type().options().contains(option)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable EntityPose pose() {
        MappedFieldProbes.Reading giver = providerOf(MappedAspect.X);
        if (giver == null || providerOf(MappedAspect.Y) == null) {
            return null;
        }
        return new EntityPose(
                number(MappedAspect.X, 0),
                number(MappedAspect.Y, 0),
                number(MappedAspect.ROTATION, 0),
                number(MappedAspect.SCALE_X, 1),
                number(MappedAspect.SCALE_Y, 1),
                !giver.type().options().contains(ViewportMapping.Option.FROM_PARENT),
                number(MappedAspect.ORIGIN_X, 0),
                number(MappedAspect.ORIGIN_Y, 0));
    }

    private float pivot() {
        return has(ViewportMapping.Option.AT_CORNER) ? 0 : 0.5f;
    }

    private @Nullable Sprite sprite(AssetUriResolver links) {
        String file = text(MappedAspect.IMAGE);
        String region = text(MappedAspect.REGION);
        boolean beside = !file.isEmpty() && has(ViewportMapping.Option.BESIDE_SCENE);
        for (MappedFieldProbes.Reading reading : row.readings()) {
            file = file.isEmpty() ? reading.type().image() : file;
        }
        if (file.isEmpty() || (region.isEmpty() && slots.containsKey(MappedAspect.REGION) && file.endsWith(".atlas"))) {
            return null;
        }
        String base = beside ? row.source() : mapping.assets();
        Matcher art = ART_NAME.matcher(file);
        Sprite sprite = art.matches()
                ? partOf(links.resolve(base, art.group(1)), art.group(2))
                : new Sprite(links.resolve(base, file) + (file.endsWith(".atlas") ? "#" + region : ""));
        sprite.pivotX = pivot();
        sprite.pivotY = pivot();
        if (!has(ViewportMapping.Option.NATURAL_SIZE)) {
            sprite.width = (float) number(MappedAspect.WIDTH, 0);
            sprite.height = (float) number(MappedAspect.HEIGHT, 0);
        }
        return sprite;
    }

    private static Sprite partOf(String image, String key) {
        TexelBox box = TexelBox.parse(key);
        Sprite sprite = new Sprite(box == null ? image + "#" + key : image);
        if (box != null) {
            sprite.sourceX = box.x();
            sprite.sourceY = box.y();
            sprite.sourceWidth = box.width();
            sprite.sourceHeight = box.height();
        }
        return sprite;
    }

    private @Nullable Shape outline() {
        MappedAspect aspect = providerOf(MappedAspect.PATH) != null ? MappedAspect.PATH : MappedAspect.POLYGON;
        if (!(take(aspect) instanceof Value list)) {
            slots.remove(aspect);
            return null;
        }
        points = list;
        Shape shape = plain();
        shape.kind = aspect == MappedAspect.PATH ? Shape.Kind.POLYLINE : Shape.Kind.POLYGON;
        shape.points = StoredVertices.of(list);
        return shape;
    }

    private @Nullable Shape bounds() {
        if (providerOf(MappedAspect.WIDTH) == null || providerOf(MappedAspect.HEIGHT) == null) {
            return null;
        }
        Shape shape = plain();
        shape.width = (float) number(MappedAspect.WIDTH, 0);
        shape.height = (float) number(MappedAspect.HEIGHT, 0);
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
