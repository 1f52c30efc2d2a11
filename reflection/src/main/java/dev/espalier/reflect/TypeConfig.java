package dev.espalier.reflect;

import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.catalog.AnnotationHints;
import dev.espalier.reflect.internal.catalog.CatalogManager;
import dev.espalier.reflect.internal.catalog.MethodInvoker;
import dev.espalier.reflect.internal.catalog.TypeSettings;
import dev.espalier.reflect.internal.mapping.CodecModel;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Configures one class in code, with all that annotations offer and more. Each call takes effect at once and overrides
 * annotations. Calls that change how values are stored throw {@link IllegalStateException} once the type is in use.
 */
public final class TypeConfig<T> {
    private final Class<T> type;
    private final Class<?> declared;
    private final CatalogManager catalogs;
    private final BooleanSupplier inUse;

    TypeConfig(Class<T> type, Class<?> declared, CatalogManager catalogs, BooleanSupplier inUse) {
        this.type = type;
        this.declared = declared;
        this.catalogs = catalogs;
        this.inUse = inUse;
    }

    /** As {@link StoredName}. Only before the type is in use. */
    public TypeConfig<T> storedName(String name) {
        requireUnused("its name");
        return hint(AnnotationHints.NAME, AnnotationHints.name(name, type));
    }

    /** As {@link FormerNames}. */
    public TypeConfig<T> formerNames(String... names) {
        return hint(AnnotationHints.FORMER_NAMES, AnnotationHints.texts(List.of(names)));
    }

    /** As {@link Version}; for a type with a codec, the version of what the codec writes. */
    public TypeConfig<T> version(int version) {
        return hint("version", AnnotationHints.version(version, type));
    }

    /** As {@link Migration}: brings a stored value from this version to the next. Set the {@link #version} first. */
    public TypeConfig<T> migration(int from, UnaryOperator<Value> step) {
        Objects.requireNonNull(step);
        return change(settings -> settings.migrations.put(from, step));
    }

    /** As {@link FormerNames} on a constant of this enum. */
    public TypeConfig<T> formerNamesOf(T constant, String... names) {
        if (!(constant instanceof Enum<?> named)) {
            throw new IllegalArgumentException(type.getName() + " is not an enum");
        }
        return change(settings -> List.of(names).forEach(name -> settings.formerConstants.put(name, named.name())));
    }

    /** As {@link Tooltip}. */
    public TypeConfig<T> tooltip(String text) {
        return hint("tooltip", Value.of(text));
    }

    /** As {@link Hidden}. */
    public TypeConfig<T> hidden() {
        return hint("hidden", Value.of(true));
    }

    /** As {@link Opaque}. Only before the type is in use. */
    public TypeConfig<T> opaque() {
        requireUnused("whether it is opaque");
        return hint(AnnotationHints.OPAQUE, Value.of(true));
    }

    /** Where new instances come from. The supplier may be called on any thread, and should make a new object. */
    public TypeConfig<T> defaultValue(Supplier<? extends T> supplier) {
        Objects.requireNonNull(supplier);
        return change(settings -> settings.defaultValue = supplier);
    }

    /**
     * Stores the type as a value of {@code kind} rather than by its fields. {@code decode} gets only values that fit
     * the kind, and refuses one by throwing. Only before the type is in use.
     */
    public TypeConfig<T> codec(
            Kind kind, Function<? super T, ? extends Value> encode, Function<Value, ? extends T> decode) {
        requireUnused("its codec");
        CodecModel.Codec codec = new CodecModel.Codec(kind, object -> encode.apply(type.cast(object)), decode::apply);
        return change(settings -> settings.codec = codec);
    }

    /** A codec to and from one string, such as {@code textCodec(Duration::toString, Duration::parse)}. */
    public TypeConfig<T> textCodec(Function<? super T, String> format, Function<String, ? extends T> parse) {
        return codec(
                Kind.Scalar.STRING, object -> Value.of(format.apply(object)), value -> parse.apply(value.asText()));
    }

    /**
     * Relinks handles that reflection cannot see, such as a bare {@code long}. After an object's visible references are
     * relinked, the hook gets it and the map from old handles to new (0 for none), and returns it or its replacement.
     * A copy shares opaque objects with its original, so a hook for one must return a replacement.
     */
    public TypeConfig<T> relink(BiFunction<? super T, LongUnaryOperator, ? extends T> hook) {
        Objects.requireNonNull(hook);
        return change(settings -> settings.relinkHook = (object, links) -> hook.apply(type.cast(object), links));
    }

    /** Configures a field, given by its Java name. */
    public TypeConfig<T> field(String name, Consumer<FieldConfig> configuration) {
        List<String> names = ReflectiveFields.of(declared).stream()
                .filter(field -> !field.isSynthetic() && !Modifier.isTransient(field.getModifiers()))
                .map(Field::getName)
                .toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException(type.getName() + " has no stored field " + name + "; it has " + names);
        }
        Map<String, Value> hints = new HashMap<>();
        configuration.accept(new FieldConfig(type.getName() + "." + name, hints));
        if (hints.containsKey(AnnotationHints.NAME) || hints.containsKey(AnnotationHints.OPAQUE)) {
            requireUnused("how " + name + " is stored");
        }
        return change(settings ->
                settings.fields.computeIfAbsent(name, key -> new HashMap<>()).putAll(hints));
    }

    /** As {@link EditorAction}, on the one instance method of this name. */
    public TypeConfig<T> action(String method) {
        return action(method, Map.of());
    }

    /** As {@link EditorAction} with a {@link Tooltip}. */
    public TypeConfig<T> action(String method, String tooltip) {
        return action(method, Map.of("tooltip", Value.of(tooltip)));
    }

    private TypeConfig<T> action(String name, Map<String, Value> hints) {
        long count = MethodInvoker.of(declared).stream()
                .filter(method -> method.getName().equals(name))
                .map(method -> List.of(method.getParameterTypes()))
                .distinct()
                .count();
        if (count != 1) {
            throw new IllegalArgumentException(
                    type.getName() + " has " + count + " instance methods named " + name + "; an action needs one");
        }
        return change(settings -> settings.actions.put(name, hints));
    }

    private TypeConfig<T> hint(String key, Value value) {
        return change(settings -> settings.hints.put(key, value));
    }

    private TypeConfig<T> change(Consumer<TypeSettings> change) {
        catalogs.configure(declared, change);
        return this;
    }

    private void requireUnused(String what) {
        if (inUse.getAsBoolean()) {
            throw new IllegalStateException(type.getName() + " is already in use, so " + what
                    + " cannot change; configure it before its first use");
        }
    }
}
