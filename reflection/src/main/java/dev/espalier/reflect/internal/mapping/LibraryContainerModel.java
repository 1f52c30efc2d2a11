package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of a game library's collection, with the value and paths of the equivalent JDK collection. */
public final class LibraryContainerModel extends TypeModel {
    private final TypeModel like;

    private LibraryContainerModel(Class<?> type, TypeModel like) {
        super(type, like.kind());
        this.like = like;
    }

    /** The parts are the model of the items, or those of the keys and the values. */
    public static TypeModel of(Class<?> type, LibraryContainer.Shape shape, List<TypeModel> parts) {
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
        LibraryContainer container = access(object.getClass());
        Object view = container.view(object);
        // A hash table's order is meaningless, so the view is an unordered JDK collection.
        Class<?> like = container.shape().like();
        return like == Map.class
                ? new HashMap<>((Map<?, ?>) view)
                : like == Set.class ? new HashSet<>((Set<?>) view) : view;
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
    List<TypeModel> parts() {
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
    Value encode(Object object, ObjectEncoder encoder) {
        return like.encode(view(object), encoder);
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Object result = create(previous);
        decoder.created(this, result);
        Object contents = like.decode(value, previous == null ? null : view(previous), decoder);
        decoder.fillKeyed(() -> {}, () -> fill(result, contents));
        return result;
    }

    @Override
    Object map(Object object, ObjectCopier mapper) {
        Object result = mapper.copying() ? create(object) : object;
        mapper.remember(object, result);
        Object contents = like.map(view(object), mapper);
        mapper.fillKeyed(() -> {}, () -> fill(result, contents));
        return result;
    }

    @Override
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        ObjectPart part = Objects.requireNonNull(like.part(view(object), step, encoder));
        return new ObjectPart(part.model(), part.value(), part.exists(), value -> {
            if (part.exists() && value == part.value()) {
                return object;
            }
            Object changed = part.replace().apply(value);
            fill(create(object), changed); // A dry run, so that a refused item fails before the clear.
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
    void keep(Object object, ObjectSnapshot contents) {
        Object view = view(object);
        contents.add(() -> fill(object, view));
    }

    @Override
    boolean impliesClassOf(Object object, @Nullable Object fresh) {
        Class<?> made = fresh != null && describes(fresh) ? fresh.getClass() : type();
        // A subclass that keeps an order has another kind, which no schema sorts.
        return object.getClass() == made
                && access(made).shape().like() == access(type()).shape().like();
    }

    @Override
    boolean isEditedInPlace() {
        return true;
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        if (like.parts().stream().anyMatch(part -> !(part instanceof ScalarModel))) {
            like.eachPart(view(object), visitor);
        }
    }

    @Override
    @Nullable
    List<@Nullable Object> itemsOf(Object object, ObjectEncoder encoder) {
        return like.itemsOf(view(object), encoder);
    }

    @Override
    Object withItems(Object object, List<@Nullable Object> items) {
        Object changed = like.withItems(view(object), items);
        fill(create(object), changed); // A dry run, as when one part is replaced.
        return fill(object, changed);
    }
}
