package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.ObjectFields.NamedField;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a client's value into what a parameter or a field takes. For the world's thread. */
record ArgumentDecoder(ObjectLocator locator) {
    static boolean namesObject(Value value) {
        return value instanceof Value.Struct struct && struct.has(ObjectMessages.ROOT_KEY);
    }

    /**
     * Checks a value, and throws {@link ValueException} if it does not fit. No constructor runs until the result is
     * asked for, so overloads can be tried in turn.
     */
    Supplier<@Nullable Object> decode(Class<?> type, Value value) {
        if (value.isNull() && !type.isPrimitive()) {
            return () -> null;
        }
        if (value instanceof Value.Struct struct && namesObject(struct)) {
            return checked(type, existing(struct));
        }
        TypeModel reference = locator.referenceModel(type);
        if (reference != null && value instanceof Value.Ref target) {
            Value handle = new Value.Ref(HandleBits.text(WorldLookup.entity(locator.world(), target.target())));
            return checked(type, new ObjectDecoder().decode(reference, handle, null));
        }
        ScalarModel scalar = ScalarModel.of(type.isAssignableFrom(String.class) ? naturalClassOf(value) : type);
        if (scalar != null && !(value instanceof Value.Struct)) {
            return checked(type, new ObjectDecoder().decode(scalar, value, null));
        }
        if (type.isEnum() && value instanceof Value.Text name) {
            return checked(type, constant(type, name));
        }
        if (type.isArray() && value instanceof Value.Items list) {
            return array(type.getComponentType(), list.items());
        }
        if (value instanceof Value.Struct struct
                && reference == null
                && GameClasses.authorOf(type).isReachable()) {
            return struct(type, struct);
        }
        throw ValueException.expected(expected(type), value);
    }

    private static String expected(Class<?> type) {
        return "a value of " + GameClasses.shortNameOf(type);
    }

    private static Class<?> naturalClassOf(Value value) {
        if (value instanceof Num number) {
            return number.asDouble() == (int) number.asDouble() ? Integer.class : Float.class;
        }
        return value instanceof Value.Bool ? Boolean.class : String.class;
    }

    private @Nullable Object existing(Value.Struct address) {
        FieldPath path = FieldPath.parse(
                address.get("path").isNull() ? "" : address.get("path").asText());
        Object found = locator.find(address.get(ObjectMessages.ROOT_KEY).asText(), path)
                .value();
        if (found instanceof ObjectParts.Statics || found instanceof ObjectParts.Group) {
            throw ValueException.expected("the root and path of an object", address);
        }
        return found == null ? null : Box2dParts.usable(found);
    }

    private static Supplier<@Nullable Object> checked(Class<?> type, @Nullable Object object) {
        if (object == null ? type.isPrimitive() : !ReflectiveFields.boxed(type).isInstance(object)) {
            String found = object == null ? "null" : GameClasses.shortNameOf(object.getClass());
            throw new ValueException(FieldPath.root(), "expected " + expected(type) + ", found " + found);
        }
        return () -> object;
    }

    private Object constant(Class<?> type, Value.Text name) {
        locator.classes().requireInitialised(type);
        List<String> names = Arrays.stream(type.getEnumConstants())
                .map(each -> ((Enum<?>) each).name())
                .toList();
        if (!names.contains(name.value())) {
            throw ValueException.expected("one of " + String.join(", ", names), name);
        }
        return type.getEnumConstants()[names.indexOf(name.value())];
    }

    private Supplier<@Nullable Object> array(Class<?> item, List<Value> values) {
        List<Supplier<@Nullable Object>> items =
                values.stream().map(value -> decode(item, value)).toList();
        return () -> {
            Object array = Array.newInstance(item, items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i).get());
            }
            return array;
        };
    }

    /** A new object of plain data. One of an engine's classes, which may own native memory, is never made. */
    private Supplier<@Nullable Object> struct(Class<?> type, Value.Struct value) {
        boolean data = !Modifier.isAbstract(type.getModifiers()) && !type.isEnum() && !LibraryClasses.isClosed(type);
        ObjectInstantiator maker = data ? new ObjectInstantiator(type) : null;
        if (maker == null || !(type.isRecord() || maker.canConstruct())) {
            throw ValueException.expected(
                    "an existing " + GameClasses.shortNameOf(type) + ", as {\"$root\": …, \"path\": …}", value);
        }
        locator.classes().requireInitialised(type);
        Map<Field, Supplier<@Nullable Object>> parts = new LinkedHashMap<>();
        Value.Struct rest = value;
        for (NamedField named : ObjectFields.of(type)) {
            String name = named.key().name();
            if (value.has(name) || type.isRecord()) {
                parts.put(
                        named.field(),
                        ValueTrees.under(name, () -> decode(named.field().getType(), value.get(name))));
                rest = rest.without(name);
            }
        }
        if (rest.size() > 0) {
            throw new ValueException(
                    FieldPath.root().key(rest.keyAt(0)), GameClasses.shortNameOf(type) + " has no such field");
        }
        if (type.isRecord()) {
            return () -> maker.record(parts.values().stream().map(Supplier::get).toArray());
        }
        return () -> {
            Object made = Objects.requireNonNull(maker.construct());
            parts.forEach((field, part) -> ReflectiveFields.set(field, made, part.get()));
            return made;
        };
    }
}
