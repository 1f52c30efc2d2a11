package dev.espalier.editor.document.session;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The selected entities of one tab, as handles, in the order they were chosen. */
public final class EntitySelection {
    private final ReadOnlyObjectWrapper<List<String>> entities = new ReadOnlyObjectWrapper<>(List.of());
    private final List<Consumer<String>> revealers = new ArrayList<>();
    private final List<Consumer<String>> pointers = new ArrayList<>();
    private final List<Runnable> viewers = new ArrayList<>();
    private final ObjectProperty<Highlight> highlight = new SimpleObjectProperty<>(Highlight.NONE);
    private Set<String> members = Set.of();

    public ObservableValue<List<String>> entities() {
        return entities.getReadOnlyProperty();
    }

    /**
     * A query's matches, which the viewport marks without selecting them.
     *
     * @param entities sorted handles
     * @param dismiss ends the highlighting
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    public record Highlight(String query, long[] entities, Runnable dismiss) {
        public static final Highlight NONE = new Highlight("", new long[0], () -> {});
    }

    public ObjectProperty<Highlight> highlight() {
        return highlight;
    }

    public List<String> get() {
        return entities.get();
    }

    /** The one chosen last. */
    public @Nullable String primary() {
        return get().isEmpty() ? null : get().get(get().size() - 1);
    }

    public boolean contains(String entity) {
        return members.contains(entity);
    }

    public void set(Collection<String> chosen) {
        members = new LinkedHashSet<>(chosen);
        entities.set(List.copyOf(members));
    }

    public void toggle(String entity) {
        Set<String> chosen = new LinkedHashSet<>(members);
        if (!chosen.remove(entity)) {
            chosen.add(entity);
        }
        set(chosen);
    }

    /** Selects one entity and asks the hierarchy to unfold and scroll to it. */
    public void jumpTo(String entity) {
        set(List.of(entity));
        revealers.forEach(revealer -> revealer.accept(entity));
    }

    /** Asks the inspector to unfold and scroll to one component of the selection. */
    public void pointAt(String component) {
        pointers.forEach(pointer -> pointer.accept(component));
    }

    /** Asks the viewport to centre the selection, once it has been drawn. */
    public void bringIntoView() {
        viewers.forEach(Runnable::run);
    }

    /** Listens for {@link #bringIntoView}, for as long as the tab lives. */
    public void onBringIntoView(Runnable viewer) {
        viewers.add(viewer);
    }

    /** Listens for {@link #pointAt}, for as long as the tab lives. */
    public void onPoint(Consumer<String> pointer) {
        pointers.add(pointer);
    }

    /** Listens for {@link #jumpTo}, for as long as the tab lives. */
    public void onJump(Consumer<String> revealer) {
        revealers.add(revealer);
    }
}
