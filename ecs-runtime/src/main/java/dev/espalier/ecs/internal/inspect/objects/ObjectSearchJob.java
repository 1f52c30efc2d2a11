package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSearch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.SearchResult;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches outwards from the roots, so that each object is found by one of its shortest paths. */
final class ObjectSearchJob implements InspectionJob<SearchResult> {
    private static final int MAX_FOUND = 50;
    private static final int MAX_OBJECTS = 5_000;
    private static final int MAX_DEPTH = 6;
    private static final int MAX_ITEMS = 32;

    /** A frame's least progress, or a search would take minutes while a watch uses up the budget. */
    private static final int MIN_PER_STEP = 50;

    private static final int MAX_ENTITIES = 500;

    private record Reached(String root, FieldPath path, ObjectPlace place) {}

    private final GameClasses classes;
    private final String text;
    private final @Nullable String type;
    private final Deque<Class<?>> statics;
    private final Deque<Reached> waiting = new ArrayDeque<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<@Nullable Object> offered = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<ObjectAddress> found = new ArrayList<>();
    private final Deque<Long> entities = new ArrayDeque<>();
    private boolean begun;
    private boolean complete = true;

    ObjectSearchJob(GameClasses classes, ObjectSearch call) {
        this.classes = classes;
        text = call.text().strip().toLowerCase(Locale.ROOT);
        type = call.type();
        statics = new ArrayDeque<>(classes.all());
        // Reflection is slow the first time, and this is not the game's thread.
        statics.forEach(each -> {
            var unused = ObjectFields.staticsOf(each);
        });
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        ObjectLocator locator = new ObjectLocator(world, classes);
        if (!begun) {
            begun = true;
            locator.liveRoots()
                    .forEach(root -> reach(root.root(), FieldPath.root(), locator.find(root.root(), FieldPath.root())));
            if (type != null) {
                Arrays.stream(world.tree().children(0, 0, MAX_ENTITIES)).forEach(entities::add);
                complete &= world.tree().childCount(0) <= MAX_ENTITIES;
            }
        }
        int done = 0;
        do {
            if (found.size() == MAX_FOUND) {
                complete = false;
                return true;
            }
            if (!statics.isEmpty()) {
                Class<?> next = statics.remove();
                FieldPath.Key name = new FieldPath.Key(GameClasses.shortNameOf(next));
                reach(
                        ObjectMessages.STATIC + GameClasses.nameOf(next),
                        FieldPath.root(),
                        ObjectPlace.readOnly(name, new ObjectParts.Statics(next), ""));
            } else if (!waiting.isEmpty()) {
                open(locator, waiting.remove());
            } else if (!entities.isEmpty()) {
                lookInto(locator, entities.remove());
            } else {
                return true;
            }
        } while (++done < MIN_PER_STEP || System.nanoTime() - deadline <= 0);
        return false;
    }

    /** Entities and bodies are many and alike, and queries find them. */
    private void open(ObjectLocator locator, Reached holder) {
        Object object = Objects.requireNonNull(holder.place().value());
        if (Box2dObjects.isBody(object.getClass())
                || holder.path().steps().size() == MAX_DEPTH
                || new ObjectDescriber(locator).referenceTo(object) != null) {
            return;
        }
        try {
            ObjectParts parts = locator.partsOf(holder.place());
            for (ObjectPlace part : parts.page(0, parts.named() + MAX_ITEMS)) {
                reach(holder.root(), part.below(holder.path()), part);
            }
        } catch (ConcurrentModificationException changedByAnotherThread) {
            complete = false;
        }
    }

    /** A factory often takes what its entities hold, such as a map's object, which lies too far from any root. */
    private void lookInto(ObjectLocator locator, long entity) {
        if (!locator.world().entities().isAlive(entity)) {
            return;
        }
        String root = WorldLookup.text(entity);
        ObjectParts components = locator.partsOf(locator.find(root, FieldPath.root()));
        for (ObjectPlace component : components.page(0, components.named() + MAX_ITEMS)) {
            FieldPath path = component.below(FieldPath.root());
            offer(root, path, component);
            ObjectParts fields = locator.partsOf(component);
            fields.page(0, fields.named()).forEach(field -> offer(root, field.below(path), field));
        }
    }

    private void offer(String root, FieldPath path, ObjectPlace place) {
        Object object = place.value();
        if (object != null && found.size() < MAX_FOUND && isA(object.getClass()) && offered.add(object)) {
            found.add(new ObjectAddress(root, path));
        }
    }

    private void reach(String root, FieldPath path, ObjectPlace place) {
        Object object = place.value();
        boolean hasParts = object != null && !ScalarModel.isScalar(object.getClass());
        boolean isNew = hasParts && !seen.contains(object);
        if (found.size() < MAX_FOUND && matches(place, isNew)) {
            found.add(new ObjectAddress(root, path));
            offered.add(object);
        }
        if (object != null && isNew) {
            if (seen.size() == MAX_OBJECTS) {
                complete = false;
                return;
            }
            seen.add(object);
            Class<?> item = object.getClass().getComponentType();
            if (item == null || !item.isPrimitive()) {
                waiting.add(new Reached(root, path, place));
            }
        }
    }

    private boolean matches(ObjectPlace place, boolean isNew) {
        Object object = place.value();
        if (type != null) {
            return isNew
                    && !(object instanceof ObjectParts.Statics || object instanceof ObjectParts.Group)
                    && isA(ObjectPlace.classOf(object));
        }
        Class<?> actual = ObjectPlace.classOf(object);
        return contains(place.name())
                || (isNew
                        && GameClasses.authorOf(actual) != Author.ESPALIER
                        && contains(GameClasses.shortNameOf(actual)));
    }

    private boolean contains(String name) {
        return name.toLowerCase(Locale.ROOT).contains(text);
    }

    private boolean isA(@Nullable Class<?> actual) {
        return actual != null
                && (GameClasses.nameOf(actual).equals(type)
                        || isA(actual.getSuperclass())
                        || Arrays.stream(actual.getInterfaces()).anyMatch(this::isA));
    }

    @Override
    public SearchResult finish() {
        return new SearchResult(found, complete);
    }
}
