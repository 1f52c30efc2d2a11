package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Modifier;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The model of a type that is converted into a value and back by the user's own functions. */
public final class CodecModel extends TypeModel {
    /** Both directions, and the kind of the values between them. */
    public record Codec(Kind kind, Function<Object, Value> encode, Function<Value, Object> decode) {}

    /** What is known of the objects of a class that the registry has a codec of its own for. */
    enum Nature {
        /** Only the game knows. */
        UNKNOWN,
        IMMUTABLE,
        MUTABLE
    }

    private final Codec codec;
    private final Nature nature;
    private final boolean mutable;

    public CodecModel(Class<?> type, Kind kind, Codec codec) {
        this(type, kind, codec, Nature.UNKNOWN);
    }

    CodecModel(Class<?> type, Kind kind, Codec codec, Nature nature) {
        super(type, kind);
        this.codec = codec;
        this.nature = nature;
        this.mutable = nature == Nature.MUTABLE
                || (nature == Nature.UNKNOWN
                        && !LibraryClasses.isPlatform(type)
                        && !type.isEnum()
                        && !type.isAnnotationPresent(BuiltInCodec.class)
                        && ReflectiveFields.of(type).stream()
                                .anyMatch(field -> !Modifier.isFinal(field.getModifiers())));
    }

    /** Whether the registry has this codec without being given it. */
    public boolean isBuiltIn() {
        return nature != Nature.UNKNOWN;
    }

    /** The game's own codec also applies to subclasses. */
    @Override
    boolean describes(Object object) {
        return (isBuiltIn() && !Modifier.isAbstract(type().getModifiers()))
                ? object.getClass() == type()
                : super.describes(object);
    }

    @Override
    boolean isExtensible() {
        return nature == Nature.MUTABLE && type() == Random.class;
    }

    @Override
    boolean hasIdentity(Object object) {
        return mutable;
    }

    @Override
    boolean readsReservedKeys() {
        return type() == Value.class;
    }

    @Override
    boolean writesTypeKey() {
        return !isBuiltIn();
    }

    /** The model of a field that holds a {@link Value} itself. */
    public static CodecModel untyped() {
        return new CodecModel(
                Value.class, Kind.Scalar.ANY, new Codec(Kind.Scalar.ANY, Value.class::cast, value -> value));
    }

    /** The kind of the values that the codec writes. */
    public Kind written() {
        return codec.kind();
    }

    @Override
    boolean isReference() {
        return admitsReferences(codec.kind());
    }

    private static boolean admitsReferences(Kind kind) {
        if (kind instanceof Kind.OptionalOf optional) {
            return admitsReferences(optional.inner());
        }
        if (kind instanceof Kind.ListOf list) {
            return admitsReferences(list.item());
        }
        return !(kind instanceof Kind.Scalar) || kind == Kind.Scalar.ENTITY || kind == Kind.Scalar.ANY;
    }

    @Override
    public Object fresh() {
        Object made = Modifier.isAbstract(type().getModifiers()) ? null : new ObjectInstantiator(type()).construct();
        try {
            return made != null ? made : codec.decode().apply(ScalarModel.NO_TYPES.defaultOf(codec.kind()));
        } catch (RuntimeException e) {
            return super.fresh();
        }
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return ScalarModel.NO_TYPES.conform(codec.kind(), codec.encode().apply(object));
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        try {
            return codec.decode().apply(ScalarModel.NO_TYPES.conform(codec.kind(), value));
        } catch (RuntimeException e) {
            // The messages of the JDK's parsers describe their internals.
            throw (isBuiltIn() && !(e instanceof ValueException))
                    ? ValueException.expected("a " + type().getSimpleName() + JdkCodecs.exampleOf(type()), value)
                    : e;
        }
    }

    @Override
    @Nullable
    Object map(Object object, ObjectCopier mapper) {
        if (nature == Nature.IMMUTABLE) {
            return object;
        }
        Value value = codec.encode().apply(object);
        Value linked = mapper.relinking() && relinkHook() == null
                ? ValueTrees.mapRefs(value, ref -> link(ref, mapper))
                : value;
        if (!mapper.copying() && linked.equals(value)) {
            return object;
        }
        return linked.isNull() && !value.isNull() ? null : codec.decode().apply(linked);
    }

    private static Value link(Value.Ref ref, ObjectCopier mapper) {
        long handle = HandleBits.parse(ref.target());
        if (handle == HandleBits.NONE) {
            return ref;
        }
        long linked = mapper.link(handle);
        return linked == HandleBits.NONE ? Value.ofNull() : new Value.Ref(HandleBits.text(linked));
    }
}
