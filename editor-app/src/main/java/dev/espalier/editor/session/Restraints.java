package dev.espalier.editor.session;

import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The entities that this user has hidden or locked in the viewport. Not stored in the world. For the UI thread. */
public final class Restraints {
    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Runnable> wishListeners = new ArrayList<>();
    private Set<Long> hidden = Set.of();
    private Set<Long> locked = Set.of();

    public Set<Long> hidden() {
        return hidden;
    }

    public Set<Long> locked() {
        return locked;
    }

    /** Sets the remembered entities, or none for a world that has been replaced. */
    public void set(Set<Long> newHidden, Set<Long> newLocked) {
        if (!hidden.equals(newHidden) || !locked.equals(newLocked)) {
            hidden = Set.copyOf(newHidden);
            locked = Set.copyOf(newLocked);
            listeners.forEach(Runnable::run);
        }
    }

    /** Adds a listener that is called only for changes that the user makes. */
    public void onWish(Runnable listener) {
        wishListeners.add(listener);
    }

    private void wish(Set<Long> newHidden, Set<Long> newLocked) {
        set(newHidden, newLocked);
        wishListeners.forEach(Runnable::run);
    }

    public void showAll() {
        wish(Set.of(), locked);
    }

    public void unlockAll() {
        wish(hidden, Set.of());
    }

    /** Hides these, or shows them if all are hidden. */
    public void toggleHidden(List<String> entities) {
        wish(toggled(hidden, entities), locked);
    }

    /** Locks these, or unlocks them if all are locked. */
    public void toggleLocked(List<String> entities) {
        wish(hidden, toggled(locked, entities));
    }

    private static Set<Long> toggled(Set<Long> before, List<String> entities) {
        Set<Long> handles = entities.stream().map(Handles::parse).collect(Collectors.toSet());
        Set<Long> after = new HashSet<>(before);
        if (!after.addAll(handles)) {
            after.removeAll(handles);
        }
        return after;
    }

    /** Listens for as long as the tab lives. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }
}
