package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.objects.ObjectFields.NamedField;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSummary;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ValueForm;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Describes what a place holds, without running any of the game's code. For the world's thread. */
record ObjectDescriber(ObjectLocator locator) {
    private static final int MAX_TEXT = 10_000;
    private static final int MAX_PLAIN_FIELDS = 8;
    private static final int MAX_FLOATS = 4;
    private static final Pattern ANONYMOUS = Pattern.compile(".*\\$\\d+");

    /** The JDK's classes whose text is short, and involves no other object. */
    private static final Pattern SHOWS_TEXT =
            Pattern.compile("java\\.(time\\.\\w+|io\\.File|net\\.URI|util\\.Locale|lang\\.Class)");

    /** Read from the fields, since asking for the constants would run the enum's initialiser. */
    private static final ClassValue<List<String>> CONSTANTS = new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
            return Arrays.stream(type.getDeclaredFields())
                    .filter(Field::isEnumConstant)
                    .map(Field::getName)
                    .toList();
        }
    };

    /** The value of null, a scalar or an enum constant; null for anything else. */
    static @Nullable Value scalar(@Nullable Object object) {
        if (object == null) {
            return Value.ofNull();
        }
        if (object instanceof Enum<?> constant) {
            return Value.of(constant.name());
        }
        if (object instanceof Value value) {
            return value instanceof Value.Struct || value instanceof Value.Items ? null : value;
        }
        ScalarModel model = ScalarModel.of(object.getClass());
        return model == null ? null : new ObjectEncoder().encode(model, object);
    }

    ObjectSummary describe(ObjectPlace place) {
        Object object = place.value();
        ObjectParts parts = locator.partsOf(place);
        Value value = valueOf(object, parts);
        Class<?> type = object == null || place.type().isPrimitive() ? place.type() : ObjectPlace.classOf(object);
        ValueForm form = ValueTrees.isOpaque(value) ? null : formOf(type);
        boolean writable = (form != null && value instanceof Value.Struct)
                ? parts.page(0, MAX_FLOATS).stream().allMatch(part -> part.fixed() == null)
                : place.fixed() == null;
        String name = object instanceof ObjectParts.Group group
                ? group.type()
                : GameClasses.nameOf(object instanceof ObjectParts.Statics statics ? statics.type() : type);
        return new ObjectSummary(name, value, parts.total(), writable, object == null && isFloats(type) ? null : form);
    }

    Value valueOf(ObjectPlace place) {
        return valueOf(place.value(), locator.partsOf(place));
    }

    private Value valueOf(@Nullable Object object, ObjectParts parts) {
        if (object instanceof String text && text.length() > MAX_TEXT) {
            return opaque(String.format(Locale.ROOT, "a text of %,d characters", text.length()));
        }
        Value scalar = scalar(object);
        if (scalar != null || object == null) {
            return Objects.requireNonNull(scalar);
        }
        Value reference = referenceTo(object);
        if (reference != null) {
            return reference;
        }
        if (!parts.hasItems() && parts.total() > 0 && isPlain(object.getClass())) {
            Value.Struct.Builder struct = Value.struct();
            parts.page(0, MAX_PLAIN_FIELDS)
                    .forEach(part -> struct.put(ValueTrees.escapeKey(part.name()), valueOf(part)));
            return struct.build();
        }
        return opaque(caption(object, parts));
    }

    /** Null unless this is an entity of the world. */
    @Nullable
    Value referenceTo(Object object) {
        TypeModel model = locator.referenceModel(object.getClass());
        return model != null && new ObjectEncoder().encode(model, object) instanceof Value.Ref reference
                ? reference
                : null;
    }

    private static String caption(Object object, ObjectParts parts) {
        if (object instanceof ObjectParts.Group group) {
            return group.type();
        }
        if (object instanceof ObjectParts.Statics statics) {
            return GameClasses.nameOf(statics.type());
        }
        Class<?> type = object.getClass();
        // The name of an anonymous class says less than that of the class that it extends.
        boolean anonymous = ANONYMOUS.matcher(type.getName()).matches() && type.getSuperclass() != Object.class;
        String name = GameClasses.shortNameOf(anonymous ? type.getSuperclass() : type);
        if (parts.hasItems()) {
            int items = parts.total() - parts.named();
            return String.format(Locale.ROOT, "%s, %,d %s", name, items, items == 1 ? "item" : "items");
        }
        if (SHOWS_TEXT.matcher(object.getClass().getName()).matches()) {
            return object.toString();
        }
        String unusable = Box2dParts.whyUnusable(object);
        return unusable != null ? name + " (" + unusable + ")" : name;
    }

    private static Value opaque(String text) {
        return Value.struct().put(ValueTrees.OPAQUE, text).build();
    }

    /** Whether the class has a few fields, all of them scalars or enums, so that its value is given whole. */
    private static boolean isPlain(Class<?> type) {
        List<NamedField> fields = ObjectFields.of(type);
        return !fields.isEmpty()
                && fields.size() <= MAX_PLAIN_FIELDS
                && fields.stream()
                        .map(field -> field.field().getType())
                        .allMatch(part -> ScalarModel.isScalar(part) || part.isEnum());
    }

    private static boolean isFloats(Class<?> type) {
        List<NamedField> fields = ObjectFields.of(type);
        return fields.size() > 1
                && fields.size() <= MAX_FLOATS
                && (type.isRecord() || GameClasses.authorOf(type) == Author.LIBGDX)
                && fields.stream().allMatch(field -> field.field().getType() == float.class);
    }

    /** Null for a class that no field editor fits. */
    @Nullable
    ValueForm formOf(Class<?> type) {
        ScalarModel scalar = ScalarModel.of(type);
        if (scalar != null) {
            return new ValueForm(scalar.kind().toString().replace("?", ""), null);
        }
        if (type.isEnum()) {
            return new ValueForm(ObjectMessages.ENUM, CONSTANTS.get(type));
        }
        if (locator.referenceModel(type) != null) {
            return new ValueForm(Kind.Scalar.ENTITY.toString(), null);
        }
        return isFloats(type)
                ? new ValueForm(LibraryClasses.isColor(type) ? ObjectMessages.COLOR : ObjectMessages.FLOATS, null)
                : null;
    }

    /** The value that a form for an argument of this class starts from. */
    static Value blank(Class<?> type, @Nullable ValueForm form) {
        ScalarModel scalar = ScalarModel.of(type);
        if (scalar != null) {
            return Objects.requireNonNull(scalar(Objects.requireNonNull(
                            ScalarModel.of(MethodType.methodType(type).unwrap().returnType()))
                    .fresh()));
        }
        if (form != null && type.isEnum()) {
            return Value.of(CONSTANTS.get(type).stream().findFirst().orElse(null));
        }
        if (form == null || !isFloats(type)) {
            return Value.ofNull();
        }
        Value.Struct.Builder floats = Value.struct();
        ObjectFields.of(type)
                .forEach(field -> floats.put(field.key().name(), Value.of(LibraryClasses.isColor(type) ? 1f : 0f)));
        return floats.build();
    }
}
