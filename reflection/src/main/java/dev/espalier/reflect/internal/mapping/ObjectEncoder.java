package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Converts objects to a value for display, whose paths follow the fields. A shared object appears once for each
 * place. Whatever cannot be read becomes an opaque marker, and encoding continues. Files use a {@link GraphEncoder}.
 */
public class ObjectEncoder {
    /** One level may need two levels of JSON, and a document adds more around a component. */
    static final int MAX_DEPTH = 100;

    private static final int MAX_REVISITS = 10_000;

    /** The maximum items read at once from a brief or foreign component. More would make the game drop a frame. */
    private static final int MAX_ITEMS = 20_000;

    /** The same for objects that are reached through an interface or a superclass, which may lead to the whole game. */
    private static final int MAX_SUBTYPES = 2_000;

    private static final int MAX_TEXT = 200;

    private final List<Object> ancestors = new ArrayList<>();
    private @Nullable Set<Object> visited;
    private int revisits;
    private int items;
    private boolean brief;
    private boolean withPreviews;
    private boolean inCollection;
    private int subtypes;

    /** An encoder that shows a collection as opaque if it would take the pass beyond {@link #MAX_ITEMS}. */
    public static ObjectEncoder brief() {
        ObjectEncoder encoder = new ObjectEncoder();
        encoder.brief = true;
        return encoder;
    }

    /** An encoder that adds a {@link OpaquePreview} to each opaque object of another engine's game. */
    public static ObjectEncoder withPreviews() {
        ObjectEncoder encoder = new ObjectEncoder();
        encoder.withPreviews = true;
        return encoder;
    }

    public Value encode(TypeModel model, @Nullable Object object) {
        if (object == null) {
            return Value.ofNull();
        }
        if (!model.describes(object)) {
            SubtypeResolver.Case actual = model.caseOf(object);
            if (actual.model().nests() && ++subtypes > MAX_SUBTYPES && (brief || model.isForeign())) {
                return marker("too much to show (" + identity(object) + ")");
            }
            return actual.tag(encode(actual.model(), object));
        }
        String obstacle = model.nests() ? obstacle(object) : null;
        if (obstacle != null) {
            return marker(obstacle + " " + object.getClass().getSimpleName());
        }
        int depth = ancestors.size();
        try {
            int size = brief || model.isForeign() ? model.size(object) : 0;
            if (brief && size > 0) {
                return encodeBriefly(model, object, size);
            }
            if (size > 0 && size > MAX_ITEMS - items) {
                return tooMany(object, size);
            }
            items += size;
            charge(model, object);
            enter(model, object);
            return model.encode(object, this);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            return marker("unreadable: " + e);
        } finally {
            while (ancestors.size() > depth) {
                ancestors.remove(ancestors.size() - 1);
            }
        }
    }

    /** A collection that is too large is refused before any of it is read. */
    static void charge(TypeModel model, Object object) {
        if (HeapBudget.isActive()) {
            HeapBudget.charge(model.nests() ? ValueSize.CONTAINER : ValueSize.SCALAR);
            HeapBudget.require((long) model.size(object) * ValueSize.SCALAR);
        }
    }

    /** Whether the value is for a file, and so must keep distinctions that a display can omit. */
    boolean isExact() {
        return false;
    }

    /** The value of a field, given its position among its owner's. */
    Value member(StructModel owner, int position, @Nullable Object object) {
        return encode(owner.members().get(position).model(), object);
    }

    /** Only an outermost collection is left out: an edit of a list with gaps could not tell its items apart. */
    private Value encodeBriefly(TypeModel model, Object collection, int size) {
        boolean outermost = !inCollection;
        int before = items;
        items = (int) Math.min(MAX_ITEMS + 1L, (long) items + size);
        inCollection = true;
        try {
            enter(model, collection);
            HeapBudget.charge(ValueSize.CONTAINER);
            Value value = items > MAX_ITEMS ? Value.ofNull() : model.encode(collection, this);
            if (outermost && items > MAX_ITEMS) {
                items = before;
                return tooMany(collection, size);
            }
            return value;
        } finally {
            inCollection = !outermost;
        }
    }

    private static Value tooMany(Object collection, int size) {
        return marker(String.format(Locale.ROOT, "%,d items, too many to show (%s)", size, identity(collection)));
    }

    /** One field, as it would be in the value of its owner. */
    public Value encodeField(TypeModel model, Object owner, StructModel.Member member) {
        enter(model, owner);
        return encode(member.model(), member.get(owner));
    }

    /** Notes that what follows lies inside this object. */
    void enter(TypeModel model, Object object) {
        if (model.nests()) {
            ancestors.add(object);
        }
    }

    private @Nullable String obstacle(Object object) {
        boolean recursive = false;
        for (int i = 0; i < ancestors.size(); i++) {
            Object ancestor = ancestors.get(i);
            if (ancestor == object) {
                return "cycle back to";
            }
            recursive |= ancestor.getClass() == object.getClass();
        }
        if (ancestors.size() >= MAX_DEPTH) {
            return "too deeply nested";
        }
        // Shared objects are written as copies, and a dense graph has exponentially many routes to each.
        if (recursive
                && (subtypes > 0
                        || !(object instanceof Collection
                                || object instanceof Map
                                || object.getClass().isArray()))) {
            if (visited == null) {
                visited = Collections.newSetFromMap(new IdentityHashMap<>());
            }
            if (!visited.add(object) && ++revisits > MAX_REVISITS) {
                return "too widely shared";
            }
        }
        return null;
    }

    Value opaque(TypeModel model, Object object) {
        try {
            if (object.getClass().isHidden()) {
                return marker("lambda");
            }
            return marker(
                    hasSafeToString(model, object)
                            ? String.valueOf(object.toString())
                            : identity(object) + (withPreviews ? OpaquePreview.of(object) : ""));
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            return marker(object.getClass().getName());
        }
    }

    /** The value of an object that has lost its contents, such as a destroyed body. */
    Value missing(String text) {
        return marker(text);
    }

    /** Whether an object's own text is sure to be short, and to involve no native code. */
    private static boolean hasSafeToString(TypeModel model, Object object) {
        Class<?> type = object.getClass();
        if (LibraryClasses.isPlatform(type)) {
            // A generic class holds other objects, and would ask them.
            return type.getTypeParameters().length == 0 && !(object instanceof Collection || object instanceof Map);
        }
        return !model.isForeign() && !LibraryClasses.isClosed(type);
    }

    /** Distinguishes objects that look the same, so that an edit to a list of them keeps the right ones. */
    private static String identity(Object object) {
        String name = object.getClass().getTypeName();
        return name.substring(name.lastIndexOf('.') + 1) + "@" + Integer.toHexString(System.identityHashCode(object));
    }

    static Value marker(String text) {
        boolean fits = text.length() <= MAX_TEXT || text.codePointCount(0, text.length()) <= MAX_TEXT;
        String shown = fits ? text : text.substring(0, text.offsetByCodePoints(0, MAX_TEXT)) + "...";
        return Value.struct().put(ValueTrees.OPAQUE, shown).build();
    }
}
