package dev.espalier.inspector.internal.gdx.entities;

import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The components of one {@link ComponentMirror}. */
public final class MirrorColumn implements EngineAdapter.Column {
    final ComponentMirror mirror;
    final BitSet holders = new BitSet();
    private final GdxEntityIndex index;

    MirrorColumn(ComponentMirror mirror, GdxEntityIndex index) {
        this.mirror = mirror;
        this.index = index;
    }

    @Override
    public @Nullable Object get(int slot) {
        if (!holders.get(slot)) {
            return null;
        }
        GdxEntity entity = index.at(slot);
        int position = entity.columns.indexOf(this);
        Object component = mirror.read(entity.object(), entity.components[position]);
        entity.components[position] = component;
        return component;
    }

    @Override
    public int next(int slot) {
        return holders.nextSetBit(slot);
    }

    @Override
    public int size() {
        return holders.cardinality();
    }

    @Override
    public boolean givesCopies() {
        return true;
    }

    @Override
    public Object source(int slot) {
        return index.at(slot).object();
    }

    @Override
    public Object edit(int slot, Object component, UnaryOperator<Object> change) {
        // A replacement that is only staged reaches the game when it is put.
        if (component != get(slot)) {
            return change.apply(component);
        }
        Object owner = index.at(slot).object();
        Object before = mirror.read(owner, null);
        Object after = change.apply(component);
        if (after == component) {
            write(owner, before, after);
        }
        return after;
    }

    @Override
    public void put(int slot, Object component) {
        GdxEntity entity = index.at(slot);
        Object owner = entity.object();
        entity.components[entity.columns.indexOf(this)] = component;
        write(owner, mirror.read(owner, null), component);
    }

    private void write(Object owner, Object before, Object after) {
        index.noteEdit();
        try {
            mirror.write(owner, before, after);
        } catch (RuntimeException | AssertionError e) {
            // A setter that throws has usually stored its value first.
            try {
                mirror.write(owner, mirror.read(owner, null), before);
            } catch (RuntimeException | AssertionError again) {
                // The first failure is the one to report.
            }
            throw e;
        }
    }

    @Override
    public void remove(int slot) {
        throw new IllegalStateException("the components of a libGDX object follow from its class");
    }
}
