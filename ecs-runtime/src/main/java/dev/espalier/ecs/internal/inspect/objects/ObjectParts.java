package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.objects.ObjectFields.NamedField;
import dev.espalier.ecs.internal.inspect.objects.ObjectItems.Shape;
import dev.espalier.ecs.internal.inspect.objects.ObjectPlace.Trait;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map.Entry;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The children of one place: its fields, and then its items. Making it costs the same however many items there are. */
final class ObjectParts {
    /** A set or a map up to this size is listed in the order that a component's value has. */
    private static final int MAX_SORTED = 256;

    private static final Pattern ORDERED = Pattern.compile("Linked|Sorted|Navigable|Tree|Ordered|ArrayMap");

    /** The value of a {@code static:} root. */
    record Statics(Class<?> type) {}

    /** A value that consists of given places, such as an entity's components or a map's key and value. */
    record Group(String type, List<ObjectPlace> parts) {}

    private final ObjectPlace place;
    private final Object owner;
    private final List<ObjectPlace> extras;
    private final List<NamedField> fields;
    private final @Nullable ObjectItems items;

    ObjectParts(ObjectPlace given, GameClasses classes) {
        place = Box2dParts.asState(given);
        Object value = place.value();
        owner = value instanceof Statics statics ? statics.type() : value == null ? place : value;
        boolean plain = value == null
                || value instanceof Group
                || value instanceof Statics
                || ScalarModel.isScalar(value.getClass());
        extras = value instanceof Group group ? group.parts() : plain ? List.of() : extrasOf(owner);
        fields = value instanceof Statics statics
                ? ObjectFields.staticsOf(statics.type())
                : plain || isClosed(place, owner) ? List.of() : fieldsBeside(extras, owner);
        items = plain ? null : ObjectItems.of(owner, classes);
    }

    /** A Box2D world has a field {@code gravity} that is only a buffer. */
    private static List<NamedField> fieldsBeside(List<ObjectPlace> extras, Object object) {
        List<NamedField> all = ObjectFields.of(object.getClass());
        return extras.isEmpty()
                ? all
                : all.stream()
                        .filter(field -> !field.key().equals(extras.get(0).step()))
                        .toList();
    }

    /** The inspector's own objects are not the game's, unless they hold a component or a body's state. */
    private static boolean isClosed(ObjectPlace place, Object value) {
        return GameClasses.authorOf(value.getClass()) == Author.ESPALIER
                && (value instanceof Value || !(place.is(Trait.COPY) || place.is(Trait.COMPONENT)));
    }

    /** What the JDK's holders of one value hold, and what Box2D keeps in native memory. */
    private static List<ObjectPlace> extrasOf(Object object) {
        FieldPath.Key key = new FieldPath.Key("value");
        String why = "it is held by one of the JDK's objects";
        if (object instanceof Optional<?> optional) {
            return List.of(ObjectPlace.readOnly(key, optional.orElse(null), why));
        } else if (object instanceof AtomicReference<?> reference) {
            return List.of(ObjectPlace.readOnly(key, reference.get(), why));
        } else if (object instanceof AtomicInteger number) {
            return List.of(ObjectPlace.readOnly(key, number.get(), why));
        } else if (object instanceof AtomicLong number) {
            return List.of(ObjectPlace.readOnly(key, number.get(), why));
        } else if (object instanceof AtomicBoolean flag) {
            return List.of(ObjectPlace.readOnly(key, flag.get(), why));
        }
        return Box2dParts.ofWorld(object);
    }

    int total() {
        return (int) Math.min(Integer.MAX_VALUE, (long) named() + (items == null ? 0 : items.size()));
    }

    /** How many of the children are not items. */
    int named() {
        return extras.size() + fields.size();
    }

    boolean hasItems() {
        return items != null;
    }

    /** Whether the position of an item may differ from the one that it has in a component's value. */
    boolean isUnordered() {
        return items != null && items.shape() != Shape.LIST;
    }

    List<ObjectPlace> page(int offset, int limit) {
        List<ObjectPlace> page = new ArrayList<>();
        for (int i = offset; i < named() && page.size() < limit; i++) {
            page.add(
                    i < extras.size()
                            ? extras.get(i)
                            : ObjectFields.place(place, owner, fields.get(i - extras.size())));
        }
        if (items != null) {
            int index = Math.max(0, offset - named());
            for (Entry<?, ?> entry : entries(items, index, limit - page.size())) {
                String key = items.shape() == Shape.MAP ? keyText(entry.getKey()) : null;
                page.add(key != null ? item(items, new FieldPath.Key(key), index, entry) : at(items, index, entry));
                index++;
            }
        }
        return page;
    }

    /** Null if there is no such child. */
    @Nullable
    ObjectPlace child(FieldPath.Step step) {
        for (ObjectPlace extra : extras) {
            if (extra.step().equals(step)) {
                return extra;
            }
        }
        for (NamedField field : fields) {
            if (field.key().equals(step)) {
                return ObjectFields.place(place, owner, field);
            }
        }
        if (items != null && step instanceof FieldPath.Index index) {
            List<Entry<?, ?>> found = entries(items, index.position(), 1);
            return found.isEmpty() ? null : at(items, index.position(), found.get(0));
        }
        if (items != null && items.shape() == Shape.MAP && step instanceof FieldPath.Key key) {
            for (Iterator<? extends Entry<?, ?>> all = items.entries().apply(0); all.hasNext(); ) {
                Entry<?, ?> entry = all.next();
                if (key.name().equals(keyText(entry.getKey()))) {
                    return item(items, key, 0, entry);
                }
            }
        }
        return null;
    }

    private List<Entry<?, ?>> entries(ObjectItems from, int offset, int limit) {
        if (from.shape() == Shape.LIST
                || from.size() > MAX_SORTED
                || limit == 0
                || ORDERED.matcher(place.type().getName()).find()) {
            return from.page(offset, limit);
        }
        List<Entry<?, ?>> all = from.page(0, MAX_SORTED);
        if (all.stream().allMatch(entry -> keyText(entry.getKey()) != null)) {
            all.sort(Comparator.comparing(
                    entry -> Objects.requireNonNull(ObjectDescriber.scalar(entry.getKey())), ValueTrees::compare));
        }
        return all.stream().skip(offset).limit(limit).toList();
    }

    /** The path's key for an entry whose key is a text, a number or an enum constant; else null. */
    private static @Nullable String keyText(@Nullable Object key) {
        if (key instanceof String text) {
            return ValueTrees.escapeKey(text);
        }
        return key instanceof Enum<?> constant
                ? constant.name()
                : key != null && ScalarModel.isScalar(key.getClass()) ? key.toString() : null;
    }

    private ObjectPlace at(ObjectItems from, int index, Entry<?, ?> entry) {
        FieldPath.Index step = new FieldPath.Index(index);
        String why = "a key or a set's member cannot be replaced";
        return switch (from.shape()) {
            case LIST -> item(from, step, index, entry);
            case SET -> ObjectPlace.readOnly(step, entry.getKey(), why);
            case MAP ->
                ObjectPlace.readOnly(
                        step,
                        new Group(
                                "key and value",
                                List.of(
                                        ObjectPlace.readOnly(new FieldPath.Index(0), entry.getKey(), why),
                                        item(from, new FieldPath.Index(1), index, entry))),
                        why);
        };
    }

    private ObjectPlace item(ObjectItems from, FieldPath.Step step, int index, Entry<?, ?> entry) {
        Object value = entry.getValue();
        Class<?> declared = owner.getClass().getComponentType();
        ObjectItems.ItemWriter writer = from.writer();
        return place.adopt(
                writer == null
                        ? ObjectPlace.readOnly(step, value, "this collection's items cannot be replaced")
                        : new ObjectPlace(
                                step,
                                value,
                                declared == null || declared == Object.class ? ObjectPlace.classOf(value) : declared,
                                owner,
                                writer.of(index, entry.getKey()),
                                null,
                                Set.of()));
    }
}
