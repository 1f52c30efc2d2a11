package dev.espalier.editor.scene.migrate;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.migration.UnknownName;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Finds the names in one file that its game lacks. It searches a copy of the world, off the UI thread. */
final class MigrateModel {
    private final WorldSession session;
    private final Supplier<Optional<Schema>> game;
    private final ObservableList<UnknownNameMapper.Found> unknown = FXCollections.observableArrayList();
    private final LatestTaskRunner searches = new LatestTaskRunner();

    /** {@code game} supplies the game's types, or nothing while the game has exported none. */
    MigrateModel(WorldSession session, Supplier<Optional<Schema>> game) {
        this.session = session;
        this.game = game;
    }

    ObservableList<UnknownNameMapper.Found> unknown() {
        return unknown;
    }

    boolean hasSchema() {
        return game.get().isPresent();
    }

    CompletableFuture<?> search() {
        searches.run(() -> plan(name -> UnknownNameChoice.KEEP)
                .thenApply(plan -> !searches.isOutdated() && unknown.setAll(plan.found())));
        return searches.finished();
    }

    /** Maps or drops one name everywhere, as one step of the history. False, with the cause shown, if it cannot be. */
    CompletableFuture<Boolean> apply(UnknownName name, UnknownNameChoice choice) {
        String label = choice instanceof UnknownNameChoice.MapTo to
                ? "Map " + name.key() + " to " + to.name()
                : "Drop " + name.key();
        return apply(label, Map.of(name, choice));
    }

    /** Maps each name that looks like a misspelling of another, as one step. */
    CompletableFuture<Boolean> mapSuggested() {
        Map<UnknownName, UnknownNameChoice> choices = new HashMap<>();
        unknown.forEach(found -> Optional.ofNullable(found.likely())
                .ifPresent(likely -> choices.put(found.unknown(), new UnknownNameChoice.MapTo(likely))));
        return apply("Map " + DisplayText.count(choices.size(), "name", "names"), choices);
    }

    /** Drops every name that is listed, as one step. */
    CompletableFuture<Boolean> dropAll() {
        Map<UnknownName, UnknownNameChoice> choices = new HashMap<>();
        unknown.forEach(found -> choices.put(found.unknown(), UnknownNameChoice.DROP));
        return apply("Drop " + DisplayText.count(choices.size(), "name", "names"), choices);
    }

    private CompletableFuture<Boolean> apply(String label, Map<UnknownName, UnknownNameChoice> choices) {
        return plan(each -> choices.getOrDefault(each, UnknownNameChoice.KEEP))
                .thenCompose(plan -> {
                    if (!plan.prefabs().isEmpty()) {
                        return CompletableFuture.failedFuture(
                                new IllegalArgumentException("it is inherited; do this in the prefab "
                                        + String.join(" and ", plan.prefabs()) + " first"));
                    }
                    if (!plan.faults().isEmpty()) {
                        return CompletableFuture.failedFuture(
                                new IllegalArgumentException(plan.faults().get(0)));
                    }
                    return session.edit(label, plan.edits()).thenApply(done -> {
                        if (!plan.losses().isEmpty()) {
                            session.announce(String.join("; ", plan.losses()) + ". Undo takes that back.");
                        }
                        return true;
                    });
                })
                .exceptionally(failure -> {
                    session.report(label, failure);
                    return false;
                });
    }

    private CompletableFuture<UnknownNameMapper.Plan> plan(Function<UnknownName, UnknownNameChoice> choices) {
        Schema types = game.get().orElse(null);
        if (types == null) {
            return CompletableFuture.completedFuture(
                    new UnknownNameMapper.Plan(List.of(), List.of(), List.of(), List.of(), List.of(), false));
        }
        // A pack keeps handles, so the edits for the copy fit the original.
        return session.call(new WorldPack(PackFormat.NAME, null, false, null))
                .thenCompose(packed -> session.inBackground("Comparing with the game's types", progress -> {
                    World copy = ArchiveFiles.open(packed.bytes(), null, "this file", types.types())
                            .world();
                    return UnknownNameMapper.plan(WorldInternals.inside(copy), types, choices);
                }));
    }
}
