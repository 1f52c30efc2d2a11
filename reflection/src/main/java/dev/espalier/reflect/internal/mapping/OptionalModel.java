package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of an {@link Optional}, which has its content's value and adds no step to a path. */
public final class OptionalModel extends TypeModel {
    private static final Value NAME = Value.of(Optional.class.getName());

    private final TypeModel inner;

    public OptionalModel(TypeModel inner) {
        super(
                Optional.class,
                inner.kind() instanceof Kind.OptionalOf ? inner.kind() : new Kind.OptionalOf(inner.kind()));
        this.inner = inner;
    }

    private static @Nullable Object content(@Nullable Object optional) {
        return optional == null ? null : ((Optional<?>) optional).orElse(null);
    }

    @Override
    public Object blank() {
        return Optional.empty();
    }

    @Override
    List<TypeModel> parts() {
        return List.of(inner);
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        if (encoder.isExact() && content(object) instanceof Optional) {
            throw new IllegalStateException("an Optional holds another");
        }
        return encoder.encode(inner, content(object));
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        // In a shared collection held by an Object field, each item is tagged as an Optional.
        Value bare = value instanceof Value.Struct struct
                        && struct.get(ValueTrees.TYPE).equals(NAME)
                ? struct.get(ValueTrees.BARE)
                : value;
        return Optional.ofNullable(decoder.decode(inner, bare, content(previous)));
    }

    @Override
    Object decodeNull() {
        return Optional.empty();
    }

    @Override
    Object map(Object object, ObjectCopier mapper) {
        Object mapped = mapper.map(inner, content(object));
        return mapped == content(object) ? object : Optional.ofNullable(mapped);
    }

    @Override
    @Nullable
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        Object content = content(object);
        ObjectPart part = content == null ? null : inner.partOfAny(content, step, encoder);
        if (content == null || part == null) {
            return null;
        }

        return new ObjectPart(part.model(), part.value(), part.exists(), part.pinned(), part.required(), value -> {
            Object changed = part.replace().apply(value);
            return changed == content ? object : Optional.of(changed);
        });
    }

    @Override
    boolean rekeys(List<FieldPath.Step> path) {
        return inner.rekeys(path);
    }

    @Override
    boolean readsReservedKeys() {
        return true;
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        ((Optional<?>) object).ifPresent(content -> visitor.accept(inner, content));
    }
}
