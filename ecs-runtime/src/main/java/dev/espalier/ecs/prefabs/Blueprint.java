package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.NotAComponent;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.mapping.CopyScope;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;

/**
 * A set of components to stamp entities from, in any world. Each entity gets deep copies and keeps no link to the
 * blueprint. A blueprint keeps the objects that it is given, so leave them unchanged; it is then immutable.
 */
@Opaque
@NotAComponent("use blueprint.stamp(world)")
public final class Blueprint {
    private final Map<Class<?>, Object> components;

    private Blueprint(Map<Class<?>, Object> components) {
        this.components = components;
    }

    public static Blueprint of(Object... components) {
        return new Blueprint(Map.of()).with(components);
    }

    /** A blueprint that has these too, each in place of any of its type. */
    public Blueprint with(Object... more) {
        Map<Class<?>, Object> all = new LinkedHashMap<>(components);
        Arrays.stream(more).forEach(component -> all.put(typeOf(component), component));
        return new Blueprint(all);
    }

    /** Creates one entity. It gets the {@code own} objects uncopied, in place of the blueprint's of those types. */
    public Entity stamp(World world, Object... own) {
        return world.create(componentsFor(world, Arrays.asList(own)).toArray());
    }

    /** Creates many entities, or none. */
    public List<Entity> stampAll(World world, int count) {
        return stampAll(world, count, number -> List.of());
    }

    /** Creates many entities, or none. Each also gets what {@code own} gives for its number, as in {@link #stamp}. */
    public List<Entity> stampAll(World world, int count, IntFunction<? extends Collection<?>> own) {
        return world.createAll(count, number -> componentsFor(world, own.apply(number)));
    }

    private Collection<Object> componentsFor(World world, Collection<?> own) {
        Map<Class<?>, Object> all = new LinkedHashMap<>();
        own.forEach(component -> all.put(typeOf(component), component));
        CopyScope together = new CopyScope(LongUnaryOperator.identity());
        components.forEach((type, component) ->
                all.computeIfAbsent(type, absent -> copy(world.registry().type(type), component, together)));
        return all.values();
    }

    private static <T> Object copy(TypeInfo<T> type, Object component, CopyScope together) {
        return type.copy(type.javaType().cast(component), together);
    }

    private static Class<?> typeOf(Object component) {
        return component instanceof Enum<?> constant ? constant.getDeclaringClass() : component.getClass();
    }
}
