package dev.espalier.ecs.level;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.error.EcsException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to the properties of a tile or a collision shape, its class's defaults included. A getter returns its
 * second argument if there is no such property, and throws {@link EcsException} if it has another type. Immutable.
 */
public final class TileProperties {
    private final Map<String, TileProperty> byName = new LinkedHashMap<>();
    private final List<TileProperty> all;
    private final UnaryOperator<String> locate;

    TileProperties(List<TileProperty> defaults, List<TileProperty> own, UnaryOperator<String> locate) {
        this.locate = locate;
        Stream.concat(defaults.stream(), own.stream()).forEach(property -> byName.put(property.name(), property));
        all = defaults.isEmpty() ? own : List.copyOf(byName.values());
    }

    /** The class's properties in their order, and then the others. Of a list, its items. */
    public List<TileProperty> all() {
        return all;
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    public boolean getBoolean(String name, boolean absent) {
        TileProperty.OfBoolean found = find(name, TileProperty.OfBoolean.class);
        return found == null ? absent : found.value();
    }

    /** Also throws if the number is too large for an int. */
    public int getInt(String name, int absent) {
        long number = getLong(name, absent);
        if (number != (int) number) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "the tile property " + name + " is too large for an int: " + number);
        }
        return (int) number;
    }

    public long getLong(String name, long absent) {
        TileProperty.OfInt found = find(name, TileProperty.OfInt.class);
        return found == null ? absent : found.value();
    }

    /** Also reads a whole number. */
    public float getFloat(String name, float absent) {
        return (float) getDouble(name, absent);
    }

    /** Also reads a whole number. */
    public double getDouble(String name, double absent) {
        if (byName.get(name) instanceof TileProperty.OfInt whole) {
            return (double) whole.value();
        }
        TileProperty.OfFloat found = find(name, TileProperty.OfFloat.class);
        return found == null ? absent : found.value();
    }

    /** Text, an enum's constant, a colour as {@code #rrggbb} or {@code #rrggbbaa}, or a path as it is written. */
    public String getString(String name, String absent) {
        if (byName.get(name) instanceof TileProperty.OfColor color) {
            return color.value();
        }
        if (byName.get(name) instanceof TileProperty.OfFile file) {
            return file.value();
        }
        TileProperty.OfString found = find(name, TileProperty.OfString.class);
        return found == null ? absent : found.value();
    }

    /** A path as an absolute URI, like those of images; empty if there is none. */
    public String getFile(String name) {
        return locate.apply(getString(name, ""));
    }

    /** Null if there is none. */
    public @Nullable Entity getEntity(String name) {
        TileProperty.OfEntity found = find(name, TileProperty.OfEntity.class);
        return found == null ? null : found.value();
    }

    /** The members of a nested class, or the items of a list; none if there is no such property. */
    public TileProperties getGroup(String name) {
        TileProperty.OfGroup found = find(name, TileProperty.OfGroup.class);
        return new TileProperties(List.of(), found == null ? List.of() : found.value(), locate);
    }

    private <T extends TileProperty> @Nullable T find(String name, Class<T> type) {
        TileProperty found = byName.get(name);
        if (found != null && !type.isInstance(found)) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "the tile property " + name + " is of the type " + typeName(found.getClass()) + ", not "
                            + typeName(type));
        }
        return type.cast(found);
    }

    private static String typeName(Class<?> type) {
        return type.getSimpleName().substring("Of".length());
    }

    @Override
    public String toString() {
        return all.toString();
    }
}
