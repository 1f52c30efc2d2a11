package dev.espalier.inspector.internal.gdx.entities;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One slot of a {@link GdxEntityIndex}. It is reused with the slot, so that a game that spawns costs no allocation. */
public final class GdxEntity {
    final int slot;

    /** Null in a free slot, and in one that undo holds for an object that can no longer come back. */
    @Nullable
    Object object;

    @Nullable
    GdxRoot root;

    List<MirrorColumn> columns = List.of();

    /** By position in {@link #columns}, and null until the first read. */
    @Nullable
    Object[] components = {};

    /** Whether a committed delete has taken it out of the game. */
    boolean withdrawn;

    /** Whether it is deleted, or is being restored and has no parent yet. */
    boolean unplaced;

    /** A name for an object that cannot hold one. */
    @Nullable
    String givenName;

    /** Its label when it last had no name. An undo passes that as the name. */
    @Nullable
    String formerLabel;

    /** Its children as of {@link #childrenVersion}, each of which then knows its {@link #position}. */
    final List<GdxEntity> children = new ArrayList<>();

    long childrenVersion;
    int position;

    /** What {@link GdxRoot#move} needs to put it back exactly where it was. */
    public final List<Object> formerPlaces = new ArrayList<>();

    GdxEntity(int slot) {
        this.slot = slot;
    }

    public Object object() {
        return Objects.requireNonNull(object);
    }

    public GdxRoot root() {
        return Objects.requireNonNull(root);
    }

    boolean isTop() {
        return root().top() == object;
    }

    /** Lets go of everything that belongs to the game. */
    void clear() {
        for (int i = 0; i < columns.size(); i++) {
            Object component = components[i];
            if (component != null) {
                columns.get(i).mirror.clear(component);
            }
        }
        Arrays.fill(components, null);
        object = null;
        root = null;
        columns = List.of();
        withdrawn = false;
        unplaced = false;
        givenName = null;
        formerLabel = null;
        children.clear();
        childrenVersion = 0;
        formerPlaces.clear();
    }
}
