package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.ObjectSite;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The game's object that an edit wrote into, held weakly. Games swap, share and reorder the objects in a component, so
 * an undo that went by the path alone could write into another one.
 */
public final class EditedObject {
    private final WorldAccess world;
    private final PoolAccess pool;
    private final long entity;
    private final FieldPath path;
    private final TypeModel model;
    private final FieldPath inner;
    private final WeakReference<Object> component;
    private WeakReference<Object> object;

    /** If the object is a list, the item that the edit left in it, and how many it had. */
    private @Nullable Value item;

    private int size;

    private EditedObject(WorldAccess world, PoolAccess pool, long entity, FieldPath path, ObjectSite site) {
        this.world = world;
        this.pool = pool;
        this.entity = entity;
        this.path = path;
        model = site.model();
        inner = site.path();
        component = new WeakReference<>(pool.raw(entity));
        object = new WeakReference<>(site.object());
    }

    /** The innermost mutable object above a place. Null if that is the component itself, or there is none. */
    public static @Nullable EditedObject above(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        return path.steps().size() < 2
                ? null
                : find(world, pool, entity, path, path.steps().size() - 1);
    }

    /** As {@link #above}, but the collection at the place counts too. */
    public static @Nullable EditedObject ofItems(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        return find(world, pool, entity, path, path.steps().size());
    }

    private static @Nullable EditedObject find(
            WorldAccess world, PoolAccess pool, long entity, FieldPath path, int depth) {
        ObjectSite site = holdsGameObjects(world, pool) && pool.extras(entity) == null
                ? ObjectPathAccess.innermost(world.modelOf(pool), pool.raw(entity), path, depth)
                : null;
        return site == null ? null : new EditedObject(world, pool, entity, path, site);
    }

    /** Whether a pool's components are the very objects that a game uses. */
    public static boolean holdsGameObjects(WorldAccess world, PoolAccess pool) {
        return pool.javaType() != null
                && pool.storage().equals("objects")
                && !pool.givesCopies()
                && RegistryInternals.servesGame(world.registry());
    }

    /** Tells this object from any other that may take its place. */
    public String id() {
        return Integer.toHexString(System.identityHashCode(object.get()));
    }

    /** Where the object was in its component. */
    public FieldPath place() {
        return path.prefix(path.steps().size() - inner.steps().size());
    }

    /** Notes the item that a write has left in a list, by which {@link #site} finds it if the game moves it. */
    public void noteItem() {
        Object list = object.get();
        if (list != null && model.kind() instanceof Kind.ListOf && !inner.isRoot()) {
            ObjectSite site = new ObjectSite(model, list, inner.prefix(1));
            item = site.read();
            size = site.size();
        }
    }

    /** An array that gains or loses an item is replaced by another, which then stands for it. */
    void follow(Object replaced, Object successor) {
        if (object.get() == replaced) {
            object = new WeakReference<>(successor);
        }
    }

    /** Whether the edit's path still leads to the object. */
    public boolean isInPlace() {
        try {
            Object known = object.get();
            return known != null && ObjectPathAccess.get(world.modelOf(pool), pool.raw(entity), place()) == known;
        } catch (ValueException noSuchPlace) {
            return false;
        }
    }

    /** The edited place, wherever the object is now. Throws if a write there could reach what was never edited. */
    public ObjectSite site() {
        WorldLookup.entityOrGlobals(world, WorldLookup.text(entity));
        Object known = object.get();
        // An engine hands a removed component, with the objects in it, to another entity.
        if (known == null
                || !(isInPlace()
                        || pool.raw(entity) == component.get()
                        || world.modelOf(pool).type().isRecord())) {
            throw replaced(world, pool, entity, place());
        }
        ObjectSite site = new ObjectSite(model, known, inner);
        if (item == null) {
            return site;
        }
        List<Value> items = site.at(FieldPath.root()).read().asList();
        int was = ((FieldPath.Index) inner.steps().get(0)).position();
        int now = IntStream.range(0, items.size())
                .filter(i -> items.get(i).equals(item))
                .boxed()
                .min(Comparator.comparingInt(i -> Math.abs(i - was)))
                .orElse(items.size() == size ? was : -1);
        if (now < 0) {
            throw replaced(world, pool, entity, place().index(was));
        }
        return site.at(FieldPath.root()
                .index(now)
                .then(new FieldPath(inner.steps().subList(1, inner.steps().size()))));
    }

    /** The refusal of an undo whose object is no longer there. */
    public static EcsException replaced(WorldAccess world, PoolAccess pool, long entity, FieldPath place) {
        return new EcsException(
                EcsException.Reason.EXPIRED,
                "the game has replaced or removed "
                        + WorldLookup.describe(world.tree(), entity, pool.type().shortName(), place)
                        + " since it was edited");
    }
}
