package dev.espalier.ecs;

import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An entity together with its world, for chains: {@code world.spawn().rename("Hero").add(new Health()).entity()}. Each
 * method is the {@link World}, {@link Hierarchy} or {@link Toggles} method of that name, unless it says otherwise. Store the {@link #entity()} in components, not
 * this.
 */
@Opaque
public final class BoundEntity {
    private final World world;
    private final Entity entity;

    BoundEntity(World world, Entity entity) {
        this.world = world;
        this.entity = entity;
    }

    public Entity entity() {
        return entity;
    }

    public boolean isAlive() {
        return world.isAlive(entity);
    }

    public BoundEntity add(Object component) {
        world.add(entity, component);
        return this;
    }

    public BoundEntity put(Object component) {
        world.put(entity, component);
        return this;
    }

    public BoundEntity replace(Object component) {
        world.replace(entity, component);
        return this;
    }

    public <T> BoundEntity amend(Class<T> type, Consumer<? super T> edit) {
        world.amend(entity, type, edit);
        return this;
    }

    public <T> BoundEntity update(Class<T> type, UnaryOperator<T> change) {
        world.update(entity, type, change);
        return this;
    }

    public BoundEntity remove(Class<?> type) {
        world.remove(entity, type);
        return this;
    }

    public <T> T get(Class<T> type) {
        return world.get(entity, type);
    }

    public <T> @Nullable T find(Class<T> type) {
        return world.find(entity, type);
    }

    public <A, B> boolean find(Class<A> a, Class<B> b, BiConsumer<? super A, ? super B> action) {
        return world.find(entity, a, b, action);
    }

    public <A, B, C> boolean find(
            Class<A> a, Class<B> b, Class<C> c, Visitor.Of3<? super A, ? super B, ? super C> action) {
        return world.find(entity, a, b, c, action);
    }

    public <T> T obtain(Class<T> type) {
        return world.obtain(entity, type);
    }

    public boolean has(Class<?> type) {
        return world.has(entity, type);
    }

    public boolean hasAll(Class<?>... types) {
        return world.hasAll(entity, types);
    }

    public boolean hasAll(Collection<? extends Class<?>> types) {
        return world.hasAll(entity, types);
    }

    public boolean hasAny(Class<?>... types) {
        return world.hasAny(entity, types);
    }

    public boolean hasAny(Collection<? extends Class<?>> types) {
        return world.hasAny(entity, types);
    }

    public BoundEntity copyTo(Entity to, Class<?>... types) {
        world.copy(entity, to, types);
        return this;
    }

    public BoundEntity copyTo(Entity to, Collection<? extends Class<?>> types) {
        world.copy(entity, to, types);
        return this;
    }

    public BoundEntity moveTo(Entity to, Class<?>... types) {
        world.move(entity, to, types);
        return this;
    }

    public BoundEntity moveTo(Entity to, Collection<? extends Class<?>> types) {
        world.move(entity, to, types);
        return this;
    }

    public @Nullable String name() {
        return world.hierarchy().name(entity);
    }

    public BoundEntity rename(@Nullable String name) {
        world.hierarchy().rename(entity, name);
        return this;
    }

    public @Nullable Entity parent() {
        return world.hierarchy().parent(entity);
    }

    /** Makes this entity the last child of {@code parent}. */
    public BoundEntity under(Entity parent) {
        world.hierarchy().adopt(parent, entity);
        return this;
    }

    public BoundEntity adopt(Entity child) {
        world.hierarchy().adopt(entity, child);
        return this;
    }

    public BoundEntity orphan() {
        world.hierarchy().orphan(entity);
        return this;
    }

    public BoundEntity reorder(int index) {
        world.hierarchy().reorder(entity, index);
        return this;
    }

    /** Gives the entity a pair, as {@link Relations#add} does. */
    public BoundEntity relate(Pair pair) {
        Relations.of(world).add(entity, pair);
        return this;
    }

    /** Gives the entity a pair with data, as {@link Relations#put} does. */
    public BoundEntity relate(Pair pair, Record data) {
        Relations.of(world).put(entity, pair, data);
        return this;
    }

    /** Removes every pair like this. */
    public BoundEntity unrelate(Pair pattern) {
        Relations.of(world).remove(entity, pattern);
        return this;
    }

    public boolean has(Pair pattern) {
        return Relations.of(world).has(entity, pattern);
    }

    /** The one entity that this one points at by a relation, or null. */
    public @Nullable Entity target(Class<?> relation) {
        return Relations.of(world).target(entity, relation);
    }

    public BoundEntity disable() {
        Toggles.of(world).disable(entity);
        return this;
    }

    public BoundEntity disable(Class<?> component) {
        Toggles.of(world).disable(entity, component);
        return this;
    }

    public BoundEntity enable() {
        Toggles.of(world).enable(entity);
        return this;
    }

    public BoundEntity enable(Class<?> component) {
        Toggles.of(world).enable(entity, component);
        return this;
    }

    public boolean isEnabled() {
        return Toggles.of(world).isEnabled(entity);
    }

    /** Turns the entity and all below it into a prefab. */
    public BoundEntity makePrefab() {
        Prefabs.of(world).makePrefab(entity);
        return this;
    }

    /** Continues the chain with a new instance of this prefab. */
    public BoundEntity instantiate() {
        return world.entity(Prefabs.of(world).instantiate(entity));
    }

    /** Continues the chain with the copy. */
    public BoundEntity duplicate() {
        return world.entity(world.duplicate(entity));
    }

    /** Continues the chain with the copy. */
    public BoundEntity duplicateSubtree() {
        return world.entity(world.duplicateSubtree(entity));
    }

    public boolean destroy() {
        return world.destroy(entity);
    }

    public boolean destroySubtree() {
        return world.destroySubtree(entity);
    }

    @Override
    public String toString() {
        return entity.toString();
    }
}
