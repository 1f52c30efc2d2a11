package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.library.LibraryContainer;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A game library's collection, which has the value and the paths of the JDK collection that it behaves as. */
public final class LibraryContainerModel extends Model {
    private final Model like;

    private LibraryContainerModel(Class<?> type, Model like) {
        super(type, like.kind());
        this.like = like;
    }

    /** The parts are the model of the items, or those of the keys and the values. */
    public static Model of(Class<?> type, LibraryContainer.Shape shape, List<Model> parts) {
        return new LibraryContainerModel(
                type,
                parts.size() == 2
                        ? new MapModel(shape.like(), parts.get(0), parts.get(1))
                        : new CollectionModel(shape.like(), parts.get(0)));
    }

    private static LibraryContainer access(Class<?> type) {
        return Objects.requireNonNull(LibraryContainer.of(type));
    }

    private static Object view(Object object) {
        return access(object.getClass()).view(object);
    }

    private Object create(@Nullable Object previous) {
        return access(previous == null ? type() : previous.getClass()).create(previous);
    }

    private static Object fill(Object target, @Nullable Object view) {
        return access(target.getClass()).fill(target, Objects.requireNonNull(view));
    }

    @Override
    public Object blank() {
        return create(null);
    }

    @Override
    List<Model> parts() {
        return like.parts();
    }

    @Override
    boolean describes(Object object) {
        return super.describes(object) && LibraryContainer.of(object.getClass()) != null;
    }

    @Override
    boolean nests() {
        return true;
    }

    @Override
    int size(Object object) {
        return access(object.getClass()).size(object);
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        return like.encode(view(object), encoder);
    }

    @Override
    Object decode(Value value, @Nullable Object previous, Decoder decoder) {
        return fill(create(previous), like.decode(value, previous == null ? null : view(previous), decoder));
    }

    @Override
    Object map(Object object, Mapper mapper) {
        Object result = mapper.copying() ? create(object) : object;
        mapper.remember(object, result);
        return fill(result, like.map(view(object), mapper));
    }

    @Override
    Part part(Object object, FieldPath.Step step, Encoder encoder) {
        Part part = Objects.requireNonNull(like.part(view(object), step, encoder));
        return new Part(part.model(), part.value(), part.exists(), value -> {
            if (part.exists() && value == part.value()) {
                return object;
            }
            Object changed = part.replace().apply(value);
            fill(create(object), changed); // A trial: one that refuses an item must do so before it is cleared.
            return fill(object, changed);
        });
    }

    @Override
    boolean rekeys(List<FieldPath.Step> path) {
        return like.rekeys(path);
    }

    @Override
    boolean overwrite(Object target, Object source) {
        fill(target, view(source));
        return true;
    }

    @Override
    void keep(Object object, Contents contents) {
        Object view = view(object);
        contents.add(() -> fill(object, view));
    }
}
