package dev.espalier.reflect.internal.access.layout;

import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ForeignHandleModel;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a plain class or record, numbered in the order of {@code TypeInfo.def().fields()}. Thread-safe; cheap
 * to make, so ask again rather than keep one across changes to the registry.
 *
 * <p>To read a column, use {@link #accessor} for primitives and {@link #encode} for the rest. To load one into classes,
 * call {@link #newInstances} and set the fields through their accessors; for records, gather a row's
 * fields and call {@link #construct}.
 */
public final class StructLayout {
    private final StructModel model;

    private StructLayout(StructModel model) {
        this.model = model;
    }

    /** The layout of a type of form STRUCT; null for any other form, a relink hook, or foreign references. */
    public static @Nullable StructLayout of(TypeInfo<?> type) {
        return RegistryInternals.entryOf(type).model() instanceof StructModel struct
                        && struct.relinkHook() == null
                        && struct.members().stream()
                                .noneMatch(member ->
                                        member.model() instanceof ForeignHandleModel || member.field() == null)
                ? new StructLayout(struct)
                : null;
    }

    /** The accessor of a stored field of any type of form STRUCT, or null if it has none of that name. */
    public static @Nullable FieldAccessor accessor(TypeInfo<?> type, String field) {
        return RegistryInternals.entryOf(type).model() instanceof StructModel struct
                ? struct.members().stream()
                        .filter(member -> member.name().equals(field))
                        .findAny()
                        .map(StructModel.Member::field)
                        .map(FieldAccessor::of)
                        .orElse(null)
                : null;
    }

    /** The accessor of one field. The first call for a field costs milliseconds; keep the result for a loop. */
    public FieldAccessor accessor(int field) {
        return FieldAccessor.of(
                Objects.requireNonNull(model.members().get(field).field()));
    }

    public List<FieldAccessor> accessors() {
        return IntStream.range(0, size()).mapToObj(this::accessor).toList();
    }

    public int size() {
        return model.members().size();
    }

    /** Whether a field is a view of another field's collection, so that they cannot be loaded one by one. */
    public boolean hasViews() {
        return model.hasViews();
    }

    public boolean isRecord() {
        return model.type().isRecord();
    }

    /** Whether these fields are all of the object, which they are not for an instance of a subclass. */
    public boolean describes(Object object) {
        return object.getClass() == model.type();
    }

    /** Whether the first objects are all present, and each one that it {@link #describes}. */
    public boolean describesAll(@Nullable Object[] objects, int count) {
        for (int i = 0; i < count; i++) {
            if (objects[i] == null || objects[i].getClass() != model.type()) {
                return false;
            }
        }
        return true;
    }

    /** The value of one field of {@code owner}: the same as that key of {@code TypeInfo.toValue(owner)}. */
    public Value encode(int field, Object owner) {
        return new ObjectEncoder().encodeField(model, owner, model.members().get(field));
    }

    /** The stored value of one field of {@code owner}. */
    public Value store(int field, Object owner, GraphEncoder encoder) {
        return encoder.field(model, field, owner);
    }

    /**
     * What to store in a field for this value, boxed if primitive. {@code previous} is what the field holds now (in a
     * new instance, its default): its comparator and opaque parts are reused, and an opaque field keeps it.
     *
     * @throws ValueException with the field's name in its path
     */
    public @Nullable Object decode(int field, Value value, @Nullable Object previous, ObjectDecoder decoder) {
        StructModel.Member member = model.members().get(field);
        if (member.model() instanceof OpaqueModel && value.isNull() && previous != null) {
            return previous;
        }
        try {
            return decoder.decode(member.model(), value, previous);
        } catch (ValueException e) {
            throw e.under(FieldPath.root().key(member.name()));
        }
    }

    /** The fields of a new default instance, or zeros if the type has none. */
    public @Nullable Object[] defaults() {
        return model.defaults();
    }

    /** Fills an array with instances of a class, not a record, as its constructor without arguments leaves them. */
    public void newInstances(Object[] into) {
        model.startAll(into);
    }

    /** A class or record with these fields. The array is not kept; a constructor's exception passes through. */
    public Object construct(@Nullable Object[] fields) {
        return model.assemble(fields, isRecord() ? null : model.start());
    }
}
