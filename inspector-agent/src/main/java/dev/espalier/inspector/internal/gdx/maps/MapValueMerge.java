package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.tiles.AnimatedTiledMapTile;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the plain fields and the properties of one part of a map. It goes by the fields that the game's release of
 * libGDX declares, so it also follows those that later releases add.
 */
@SuppressWarnings("ReferenceEquality") // The parts of a map are told apart by identity.
final class MapValueMerge {
    /** Containers, which are merged by their items, and what libGDX works out again. */
    private static final Set<String> NOT_VALUES = Set.of(
            "layers",
            "objects",
            "properties",
            "tilesets",
            "tiles",
            "cells",
            "parent",
            "ownedResources",
            "tempColor",
            "renderOffsetX",
            "renderOffsetY",
            "renderOffsetDirty");

    private final MapCounterparts inNext;
    private final MapCounterparts inLive;

    /** Between the new version, as their base, and the game's map. */
    private final MapCounterparts twins;

    MapValueMerge(MapCounterparts inNext, MapCounterparts inLive, MapCounterparts twins) {
        this.twins = twins;
        this.inNext = inNext;
        this.inLive = inLive;
    }

    /** The part of the base that a new part continues. One that has changed its class continues none. */
    @Nullable
    Object continued(@Nullable Object next) {
        Object base = inNext.baseOf(next);
        return base != null && next != null && base.getClass() == next.getClass() ? base : null;
    }

    /** What stands for a part of the new version in the game's map: itself if it is new; null if the game dropped it. */
    @Nullable
    Object liveOf(Object next) {
        Object base = inNext.baseOf(next);
        Object live = base == null ? next : inLive.of(base);
        return live == null || continued(next) != null ? live : next;
    }

    /** What takes the place of a part of the game's map: itself, unless the file has changed its class. */
    Object successorOf(Object live) {
        Object next = hasNewTwin(live) ? twins.baseOf(live) : inNext.of(inLive.baseOf(live));
        return next == null || continued(next) != null ? live : next;
    }

    /** Whether the game's map and the file have both gained a part, as when painting in the game is kept. */
    boolean hasNewTwin(Object live) {
        return inLive.baseOf(live) == null && twins.baseOf(live) != null && inNext.baseOf(twins.baseOf(live)) == null;
    }

    /** Plans the writes for what differs between base and next, and gives the names of those fields and properties. */
    List<String> merge(Object base, Object next, Object live, TiledMapChange change) {
        List<String> changed = new ArrayList<>();
        for (Field field : MapMembers.fields(next)) {
            if (NOT_VALUES.contains(field.getName())
                    || !field.getDeclaringClass().isInstance(live)) {
                continue;
            }
            Object wanted = ReflectiveFields.get(field, next);
            if (!same(ReflectiveFields.get(field, base), wanted)
                    && !isPassingFrame(field, base, next)
                    && !(base == live && isBoxAsLoaded(field, base, next))) {
                changed.add(field.getName());
                Object held = ReflectiveFields.get(field, live);
                if (wanted != null && held != null && isShape(wanted) && wanted.getClass() == held.getClass()) {
                    // A game may hold the shape, and may have converted all of it to other units.
                    MapMembers.fields(wanted)
                            .forEach(part -> change.setField(held, part, ReflectiveFields.get(part, wanted)));
                } else {
                    change.setField(live, field, adopted(wanted));
                }
            }
        }
        mergeProperties(base, next, live, change, changed);
        return changed.stream().distinct().toList();
    }

    /** A loader also puts a box into its object's properties, so those show that the file has left it alone. */
    private static boolean isBoxAsLoaded(Field field, Object live, Object next) {
        Map<String, @Nullable Object> loaded = MapMembers.properties(live);
        Map<String, @Nullable Object> wanted = MapMembers.properties(next);
        return (field.getName().equals("rectangle") || field.getName().equals("ellipse"))
                && Stream.of("x", "y", "width", "height")
                        .allMatch(key -> loaded.get(key) instanceof Float number && number.equals(wanted.get(key)));
    }

    /** The region of a tile object is the frame that its tile showed when the map was read. */
    private boolean isPassingFrame(Field field, Object base, Object next) {
        return field.getName().equals("textureRegion")
                && MapMembers.find(next, "tile") instanceof AnimatedTiledMapTile tile
                && same(MapMembers.find(base, "tile"), tile)
                && same(MapMembers.find(base, "flipHorizontally"), MapMembers.find(next, "flipHorizontally"))
                && same(MapMembers.find(base, "flipVertically"), MapMembers.find(next, "flipVertically"));
    }

    private void mergeProperties(Object base, Object next, Object live, TiledMapChange change, List<String> changed) {
        Map<String, @Nullable Object> before = MapMembers.properties(base);
        Map<String, @Nullable Object> after = MapMembers.properties(next);
        Set<String> keys = new LinkedHashSet<>(after.keySet());
        keys.addAll(before.keySet());
        for (String key : keys) {
            Object was = before.get(key);
            Object wanted = after.get(key);
            if (before.containsKey(key) == after.containsKey(key) && same(was, wanted)) {
                continue;
            }
            changed.add(key);
            MapProperties target = live instanceof TiledMapTile tile
                    ? tile.getProperties()
                    : (MapProperties) Objects.requireNonNull(
                            live instanceof MapProperties ? live : MapMembers.find(live, "properties"));
            if (was instanceof MapProperties
                    && wanted instanceof MapProperties
                    && target.get(key) instanceof MapProperties members) {
                mergeProperties(was, wanted, members, change, new ArrayList<>());
            } else {
                change.setProperty(target, key, after.containsKey(key), adopted(wanted));
            }
        }
    }

    /** Points a new part at the game's own tiles and objects. It is in no game's map yet, so it is written directly. */
    void adopt(Object next) {
        for (Field field : MapMembers.fields(next)) {
            if (!NOT_VALUES.contains(field.getName()) && !field.getType().isPrimitive()) {
                ReflectiveFields.set(field, next, adopted(ReflectiveFields.get(field, next)));
            }
        }
        var unused = adopted(MapMembers.find(next, "properties"));
    }

    private @Nullable Object adopted(@Nullable Object value) {
        if (value instanceof TiledMapTile || value instanceof MapObject) {
            return Objects.requireNonNullElse(liveOf(value), value);
        }
        if (value instanceof MapProperties properties) {
            MapMembers.properties(properties).forEach((key, member) -> properties.put(key, adopted(member)));
        } else if (value instanceof Object[] frames) {
            for (int i = 0; i < frames.length; i++) {
                Object frame = adopted(frames[i]);
                frames[i] = frames.getClass().getComponentType().isInstance(frame) ? frame : frames[i];
            }
        }
        return value;
    }

    private static boolean isShape(Object value) {
        return value.getClass().getName().startsWith("com.badlogic.gdx.math.");
    }

    private boolean same(@Nullable Object base, @Nullable Object next) {
        if (base == null || next == null || base.getClass() != next.getClass()) {
            return base == next;
        }
        if (next instanceof MapObject || next instanceof MapLayer || inNext.baseOf(next) != null) {
            return continued(next) == base;
        }
        if (next instanceof Object[] items) {
            Object[] before = (Object[]) base;
            return before.length == items.length
                    && IntStream.range(0, items.length).allMatch(i -> same(before[i], items[i]));
        }
        if (next instanceof MapProperties) {
            Map<String, @Nullable Object> before = MapMembers.properties(base);
            Map<String, @Nullable Object> after = MapMembers.properties(next);
            return before.keySet().equals(after.keySet())
                    && after.keySet().stream().allMatch(key -> same(before.get(key), after.get(key)));
        }
        // A tile that is in no tileset is the first frame of an animation.
        if (next instanceof TextureRegion
                || isShape(next)
                || (next instanceof TiledMapTile && inNext.of(base) == null)) {
            return MapMembers.fields(next).stream()
                    .filter(field -> !NOT_VALUES.contains(field.getName()) && !isShapeCache(field))
                    .allMatch(field -> same(ReflectiveFields.get(field, base), ReflectiveFields.get(field, next)));
        }
        return Objects.deepEquals(base, next);
    }

    private static boolean isShapeCache(Field field) {
        return switch (field.getName()) {
            case "worldVertices",
                    "dirty",
                    "bounds",
                    "length",
                    "scaledLength",
                    "calculateLength",
                    "calculateScaledLength" -> true;
            default -> false;
        };
    }
}
