package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.objects.ObjectPlace.Trait;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.RootRow;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the place that a root and a path name. For the world's thread, and for one request.
 *
 * @param liveObjects the application and the systems that it has looked up, by root
 */
record ObjectLocator(WorldAccess world, GameClasses classes, Map<String, Object> liveObjects) {
    private static final String IS_ROOT = "a root cannot be replaced; give the path of one of its fields";

    ObjectLocator(WorldAccess world, GameClasses classes) {
        this(world, classes, new HashMap<>());
    }

    /** The application and the systems. */
    List<RootRow> liveRoots() {
        List<RootRow> roots = new ArrayList<>();
        Object game = classes.application(world);
        if (game != null) {
            // The second name is that of KTX's game class.
            String screen = ObjectFields.of(game.getClass()).stream()
                    .map(field -> field.key().name())
                    .filter(name -> name.equals("screen") || name.equals("currentScreen"))
                    .findFirst()
                    .orElse(null);
            roots.add(new RootRow(ObjectMessages.GAME, GameClasses.nameOf(game.getClass()), screen));
        }
        systems().forEach((name, system) -> {
            liveObjects.put(ObjectMessages.SYSTEM + name, system);
            if (GameClasses.authorOf(system.getClass()) != Author.ESPALIER) {
                roots.add(new RootRow(ObjectMessages.SYSTEM + name, GameClasses.nameOf(system.getClass()), null));
            }
        });
        return roots;
    }

    private Map<String, Object> systems() {
        Iterator<?> objects = world.loop().systemObjects().iterator();
        Map<String, Object> systems = new LinkedHashMap<>();
        world.loop().systems().forEach(system -> systems.put(system.name(), objects.next()));
        return systems;
    }

    /** Null unless objects of this class are entities. */
    @Nullable
    TypeModel referenceModel(Class<?> type) {
        return RegistryInternals.catalogsOf(world.registry()).referenceModel(type);
    }

    ObjectParts partsOf(ObjectPlace place) {
        return new ObjectParts(place, classes);
    }

    ObjectPlace find(String root, FieldPath path) {
        List<ObjectPlace> trail = trail(root, path);
        return trail.get(trail.size() - 1);
    }

    /** The object whose methods a place offers. An actor's components are copies, so they stand for the actor. */
    @Nullable
    Object receiverAt(String root, FieldPath path) {
        Object found = find(root, path).value();
        if (ObjectMessages.isEntity(root)
                && path.steps().size() == 1
                && path.steps().get(0) instanceof FieldPath.Key component) {
            long entity = WorldLookup.entityOrGlobals(world, root);
            PoolAccess pool = WorldLookup.poolHolding(world, entity, component.name());
            return pool.givesCopies() ? pool.source(entity) : found;
        }
        return found;
    }

    /** The root's place, and one for each step. */
    List<ObjectPlace> trail(String root, FieldPath path) {
        List<ObjectPlace> trail =
                new ArrayList<>(List.of(ObjectPlace.readOnly(new FieldPath.Key(root), valueOf(root), IS_ROOT)));
        for (FieldPath.Step step : path.steps()) {
            ObjectPlace parent = trail.get(trail.size() - 1);
            ObjectPlace child =
                    trail.size() == 1 && ObjectMessages.isEntity(root) && step instanceof FieldPath.Key component
                            ? component(WorldLookup.entityOrGlobals(world, root), component.name())
                            : partsOf(parent).child(step);
            if (child == null) {
                FieldPath reached = path.prefix(trail.size() - 1);
                String unusable = parent.value() == null ? null : Box2dParts.whyUnusable(parent.value());
                String missing = (parent.value() == null ? " is null, so it has no " : " has no ")
                        + new FieldPath(List.of(step));
                throw new EcsException(
                        Reason.NO_SUCH_FIELD,
                        (reached.isRoot() ? root : reached)
                                + (unusable != null ? " cannot be used: " + unusable : missing));
            }
            trail.add(child);
        }
        return trail;
    }

    private Object valueOf(String root) {
        if (root.startsWith(ObjectMessages.STATIC)) {
            return new ObjectParts.Statics(classes.find(root.substring(ObjectMessages.STATIC.length())));
        }
        if (ObjectMessages.isEntity(root)) {
            long entity = WorldLookup.entityOrGlobals(world, root);
            return new ObjectParts.Group(
                    "entity",
                    world.poolsOf(entity).stream()
                            .map(pool -> component(entity, pool, WorldLookup.nameOf(world.schema(), pool)))
                            .toList());
        }
        return liveObjects.computeIfAbsent(root, this::liveObject);
    }

    private Object liveObject(String root) {
        boolean isGame = root.equals(ObjectMessages.GAME);
        Object found =
                isGame ? classes.application(world) : systems().get(root.substring(ObjectMessages.SYSTEM.length()));
        if (found == null) {
            throw new EcsException(
                    Reason.NO_SUCH_MEMBER,
                    isGame
                            ? "this program runs no libGDX application"
                            : "there is no " + root + "; the systems are "
                                    + systems().keySet());
        }
        return found;
    }

    private ObjectPlace component(long entity, String name) {
        return component(entity, WorldLookup.poolHolding(world, entity, name), name);
    }

    private static ObjectPlace component(long entity, PoolAccess pool, String name) {
        return ObjectPlace.readOnly(
                new FieldPath.Key(name), pool.raw(entity), "a component is replaced by a patch", Trait.COMPONENT);
    }
}
