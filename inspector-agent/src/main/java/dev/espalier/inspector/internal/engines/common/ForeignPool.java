package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.BoundPool;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.binding.PoolBinding;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The pool of one component class in another engine. Its size and its scan show only committed changes. */
final class ForeignPool implements BoundPool {
    private final ClassBinding<?> binding;
    private final EngineAdapter.Column column;
    private final ForeignEntityTable entityTable;
    private final ChangeStager staging;
    private final Map<Long, Value.Struct> extras = new HashMap<>();

    ForeignPool(
            ClassBinding<?> binding,
            EngineAdapter.Column column,
            ForeignEntityTable entityTable,
            ChangeStager staging) {
        this.binding = binding;
        this.column = column;
        this.entityTable = entityTable;
        this.staging = staging;
    }

    @Override
    public PoolBinding binding() {
        return binding;
    }

    @Override
    public @Nullable String globalName() {
        return null;
    }

    @Override
    public String storage() {
        return "objects";
    }

    @Override
    public int size() {
        return column.size();
    }

    @Override
    public long bytes() {
        return (long) size() * (binding.bytesEach() + PoolBinding.bytesOf(Object.class));
    }

    @Override
    public boolean has(long entity) {
        return find(entity) != null;
    }

    @Override
    public long next(int slot) {
        return entityTable.handle(column.next(slot));
    }

    @Override
    public long @Nullable [] order() {
        return null;
    }

    @Override
    public void setOrder(long[] entities) {
        // The engine visits entities in an order of its own.
    }

    @Override
    public Runnable write(long entity, FieldPath path, Value value) {
        Runnable back = remember(entity, path);
        Object component = raw(entity);
        edit(entity, component, old -> binding.write(old, path, value));
        return back;
    }

    @Override
    public Runnable remember(long entity, FieldPath path) {
        StagedChange during = staging.current();
        Object written = raw(entity);
        Object remembered = binding.remember(written, path);
        return () -> {
            // A rollback must restore the object that the game still has, whatever has been staged over it since.
            boolean rollback = during != null && during.equals(staging.current());
            Object component = rollback && !path.isRoot() ? written : raw(entity);
            edit(entity, component, old -> binding.restore(old, path, remembered));
        };
    }

    private void edit(long entity, Object old, UnaryOperator<Object> change) {
        Object now = column.edit(HandleBits.index(entity), old, change);
        if (now != old) {
            putRaw(entity, now);
        }
    }

    @Override
    public Object copy(Object raw, LongUnaryOperator relink) {
        // A game on another engine does not expect copies, so it has no way to build a transient resource again.
        HeldResourceFinder.Found owned = HeldResourceFinder.except(
                        BodyModel.bodiesAndFixturesIn(binding.model(), raw), LibraryClasses::isOwnedResource)
                .passingActors()
                .in(raw);
        if (owned != null) {
            throw new ValueException(FieldPath.root(), owned + ", which a copy can neither share nor build anew");
        }
        return binding.copy(raw, staging.actors().copying(this, raw, relink));
    }

    @Override
    public Object raw(long entity) {
        Object component = find(entity);
        if (component == null) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_COMPONENT, HandleBits.text(entity) + " has no " + binding.label());
        }
        return component;
    }

    @Override
    public boolean givesCopies() {
        return column.givesCopies();
    }

    @Override
    public @Nullable Object source(long entity) {
        return givesCopies() ? column.source(HandleBits.index(entity)) : raw(entity);
    }

    @Override
    public Runnable observe(Observer observer) {
        return entityTable.observe((type, slot) -> {
            if (type == null || type == javaType()) {
                observer.changed(slot, type != null);
            }
        });
    }

    @Override
    public void putRaw(long entity, Object raw) {
        stage(entity, raw);
    }

    @Override
    public boolean remove(long entity) {
        boolean had = has(entity);
        if (had) {
            stage(entity, null);
            extras.remove(entity);
        }
        return had;
    }

    private void stage(long entity, @Nullable Object component) {
        staging.edit(change -> {
            staging.actors().exchanging(entity, this, find(entity), component);
            change.draft(HandleBits.index(entity)).components.put(column, component);
        });
    }

    @Override
    public Value.@Nullable Struct extras(long entity) {
        return extras.isEmpty() ? null : extras.get(entity);
    }

    @Override
    public void setExtras(long entity, Value.@Nullable Struct unknown) {
        extras.compute(entity, (key, old) -> unknown);
    }

    private @Nullable Object find(long entity) {
        if (!entityTable.isAlive(entity)) {
            return null;
        }
        StagedChange change = staging.current();
        return change == null
                ? column.get(HandleBits.index(entity))
                : change.component(column, HandleBits.index(entity));
    }
}
