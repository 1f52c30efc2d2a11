package dev.espalier.editor.document.session;

import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The entities that this user has hidden or locked in the viewport. Not stored in the world. For the UI thread. */
public final class HiddenAndLocked {
    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Runnable> userChangeListeners = new ArrayList<>();
    private final Map<Object, Set<Long>> suppressed = new HashMap<>();
    private Set<Long> hidden = Set.of();
    private Set<Long> locked = Set.of();

    public Set<Long> hidden() {
        return hidden;
    }

    /** The hidden ones, and those that a solo keeps out of sight for the moment. */
    public Set<Long> outOfSight() {
        Set<Long> all = new HashSet<>(hidden);
        suppressed.values().forEach(all::addAll);
        return all;
    }

    /** Keeps these out of sight until the next call for the same reason. They are not remembered. */
    public void setSuppressed(Object reason, Set<Long> entities) {
        if (!suppressed.getOrDefault(reason, Set.of()).equals(entities)) {
            suppressed.put(reason, Set.copyOf(entities));
            listeners.forEach(Runnable::run);
        }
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
    public void onUserChange(Runnable listener) {
        userChangeListeners.add(listener);
    }

    private void userChange(Set<Long> newHidden, Set<Long> newLocked) {
        set(newHidden, newLocked);
        userChangeListeners.forEach(Runnable::run);
    }

    public void showAll() {
        userChange(Set.of(), locked);
    }

    public void unlockAll() {
        userChange(hidden, Set.of());
    }

    /** Hides these, or shows them if all are hidden. */
    public void toggleHidden(List<String> entities) {
        userChange(toggled(hidden, entities), locked);
    }

    /** Locks these, or unlocks them if all are locked. */
    public void toggleLocked(List<String> entities) {
        userChange(hidden, toggled(locked, entities));
    }

    private static Set<Long> toggled(Set<Long> before, List<String> entities) {
        Set<Long> handles = entities.stream().map(HandleBits::parse).collect(Collectors.toSet());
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
