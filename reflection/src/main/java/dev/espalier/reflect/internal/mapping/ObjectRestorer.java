package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings live objects back to stored values, and keeps every object that is still as stored. {@link #build} and {@link
 * #overwrite} change nothing, so that a value can still be refused; {@link #finish} makes the changes.
 */
public final class ObjectRestorer {
    /** Stands for a live shared object that the stored values do not name. */
    private static final Value UNNAMED =
            Value.struct().put(ValueTrees.SHARED, Value.ofNull()).build();

    private final @Nullable ObjectGraph live;
    private final GraphEncoder encoder;
    private final ObjectDecoder decoder;
    private final boolean changesShared;
    private final Set<Object> named = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Runnable> fieldWrites = new ArrayList<>();
    private final List<Runnable> itemWrites = new ArrayList<>();
    private final List<Runnable> refills = new ArrayList<>();

    /**
     * @param live what the live objects share; without it, only the fields of an overwritten object are written
     * @param references what the stored values have for each live shared object that stays
     * @param changesShared whether any of those will be overwritten, which may change its hash or its order
     */
    public ObjectRestorer(
            @Nullable ObjectGraph live,
            SharedValues stored,
            IdentityHashMap<Object, Value> references,
            boolean changesShared) {
        this.live = live;
        this.changesShared = changesShared;
        encoder = GraphEncoder.lenient(
                live != null ? live : new ObjectGraph(object -> false),
                (object, value) -> references.getOrDefault(object, UNNAMED));
        decoder = new ObjectDecoder(stored, this);
    }

    /** A new object that has the unchanged, transient and opaque parts of the one that it replaces. */
    public Object build(TypeModel model, Value value, @Nullable Object previous) {
        Object built =
                value.isNull() ? null : decoder.succeeding(previous, () -> decoder.decode(model, value, previous));
        if (built == null) {
            throw ValueException.expected("a " + model.type().getSimpleName(), value);
        }
        return built;
    }

    /** Whether {@link #overwrite} can change this object, which the model describes. */
    public static boolean canOverwrite(TypeModel model, Object object) {
        return model instanceof StructModel struct
                ? struct.isMutable(object)
                : (model.isEditedInPlace() || model instanceof ArrayModel) && model.hasIdentity(object);
    }

    /** Plans to give a live object its replacement's contents. Collections and final fields keep their objects. */
    public void overwrite(TypeModel model, Object target, Object source) {
        if (!(model instanceof StructModel struct)) {
            itemWrites.add(() -> {
                if (!model.overwrite(target, source)) {
                    model.withItems(target, Objects.requireNonNull(model.itemsOf(source, new ObjectEncoder())));
                }
            });
            return;
        }
        @Nullable Object[] values = new Object[struct.members().size()];
        for (int i = 0; i < values.length; i++) {
            StructModel.Member member = struct.members().get(i);
            Object old = member.get(target);
            Object next = member.get(source);
            values[i] = next;
            if (old != null && next != null && old != next && keepsObject(member, old, next)) {
                overwrite(member.model().modelOf(old), old, next);
                values[i] = old;
            }
        }
        fieldWrites.add(() -> struct.assemble(values, target));
    }

    private boolean keepsObject(StructModel.Member member, Object old, Object next) {
        if (live == null
                || member.field() == null
                || old.getClass() != next.getClass()
                || live.isShared(old)
                || named.contains(next)) {
            return false;
        }
        TypeModel model = member.model().modelOf(old);
        return (member.isPinned() || model.isEditedInPlace())
                && canOverwrite(model, old)
                && !(model instanceof ArrayModel && model.size(old) != model.size(next));
    }

    public void finish() {
        fieldWrites.forEach(Runnable::run);
        refills.forEach(Runnable::run);
        itemWrites.forEach(Runnable::run);
        if (changesShared && live != null) {
            live.eachReached(ObjectRestorer::rehash);
        }
    }

    private static void rehash(Object object, TypeModel model) {
        if (model.rekeys(List.of())
                && !ContainerFactory.isPlainKey(model.parts().get(0).type())) {
            ObjectSnapshot contents = new ObjectSnapshot(object);
            contents.keep(model, object);
            contents.restore();
        }
    }

    /** Gives live objects the values that the stored ones would have if they were the same. */
    ObjectEncoder encoder() {
        return encoder;
    }

    /** Whether other places hold this live object too, so that its parts cannot move into a replacement. */
    boolean isShared(Object object) {
        return live != null && live.isShared(object);
    }

    void noteShared(Object object) {
        named.add(object);
    }

    /** The fills to do again once the shared objects have their stored state; null if none of those changes. */
    @Nullable
    List<Runnable> refills() {
        return changesShared ? refills : null;
    }

    /**
     * The old object that a value may reuse. A collection passes on its class, so one of another class is not used.
     *
     * @param like what the place holds in a new owner
     */
    static @Nullable Object predecessor(TypeModel model, Value value, @Nullable Object old, @Nullable Object like) {
        if (old == null) {
            return ValueTrees.isOpaque(value) ? null : ContainerFactory.emptyLike(like);
        }
        if (ValueTrees.isOpaque(value) || !model.modelOf(old).isEditedInPlace()) {
            return old;
        }
        boolean fits;
        if (value instanceof Value.Struct struct && struct.get(ValueTrees.TYPE) instanceof Value.Text name) {
            fits = model.caseOf(old).name().equals(name.value());
        } else {
            Object made = like != null ? like : model.blank();
            fits = model.describes(old)
                    && ((made != null && made.getClass() == old.getClass()) || model.impliesClassOf(old, like));
        }
        return fits ? old : ContainerFactory.emptyLike(like);
    }
}
