package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.schema.TypeDef;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The pools that pass a filter. A pool keeps its row while its figures change, so the selection stays on it. */
final class PoolsModel {
    final ObservableList<ObjectProperty<PoolRow>> rows = FXCollections.observableArrayList();
    final IntegerProperty largest = new SimpleIntegerProperty();
    final StringProperty summary = new SimpleStringProperty("");
    final StringProperty placeholder = new SimpleStringProperty("Loading…");

    private final WorldSession session;
    private final Runnable changed;
    private List<PoolRow> pools = List.of();
    private String filter = "";
    private final LatestSubscription subscription = new LatestSubscription();

    /** Runs {@code changed} when the rows may need sorting again. */
    PoolsModel(WorldSession session, Runnable changed) {
        this.session = session;
        this.changed = changed;
    }

    void setShown(boolean shown) {
        subscription.keep(
                shown,
                () -> session.watch(
                        new WorldPools(),
                        all -> {
                            pools = all;
                            update();
                        },
                        failure -> placeholder.set(failure.getMessage())));
    }

    void filter(String text) {
        filter = text.strip();
        update();
    }

    private void update() {
        String sought = filter.toLowerCase(Locale.ROOT);
        List<PoolRow> listed = pools.stream()
                .filter(pool ->
                        !isHidden(pool) && pool.name().toLowerCase(Locale.ROOT).contains(sought))
                .sorted(Comparator.comparing(PoolRow::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        Map<String, PoolRow> unplaced = new HashMap<>();
        listed.forEach(pool -> unplaced.put(pool.name(), pool));
        rows.removeIf(row -> !unplaced.containsKey(row.get().name()));
        rows.forEach(row -> row.set(unplaced.remove(row.get().name())));
        listed.stream()
                .filter(pool -> unplaced.containsKey(pool.name()))
                .forEach(pool -> rows.add(new SimpleObjectProperty<>(pool)));
        largest.set(listed.stream().mapToInt(PoolRow::size).max().orElse(0));
        summary.set(listed.size()
                + (listed.size() == 1 ? " pool · " : " pools · ")
                + DisplayText.memory(listed.stream().mapToLong(PoolRow::bytes).sum()));
        placeholder.set(
                filter.isEmpty()
                        ? "No pools yet.\nAdd a component to an entity."
                        : "No pool’s name contains “" + filter + "”.");
        changed.run();
    }

    private boolean isHidden(PoolRow pool) {
        TypeDef type = session.schema().getValue().find(pool.name());
        return type != null && type.isHidden();
    }
}
