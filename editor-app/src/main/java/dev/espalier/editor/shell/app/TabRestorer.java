package dev.espalier.editor.shell.app;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportIds;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.shell.settings.RememberedTab;
import dev.espalier.editor.shell.workbench.Workbench;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Notes the open tabs with their layouts and selections in the settings, and opens them again at the next start. */
final class TabRestorer {
    private static final int MAX_SELECTED = 1000;
    private static final int TIMEOUT_SECONDS = 2;
    private static final Duration QUIET_TIME = Duration.seconds(2);

    private final WindowServices services;
    private final Map<EditorDocument, Workbench> benches = new HashMap<>();
    private final PauseTransition soon = new PauseTransition(QUIET_TIME);
    private boolean restoring;

    /** {@code changed} is called when the settings have other tabs, so that they survive a crash too. */
    TabRestorer(WindowServices services, ObservableValue<Workbench> front, Runnable changed) {
        this.services = services;
        // Every tab opens in front.
        front.subscribe(bench -> services.workspace.active().get().ifPresent(document -> benches.put(document, bench)));
        soon.setOnFinished(event -> {
            List<RememberedTab> before = List.copyOf(services.settings.tabs());
            services.feedback.reportFailure("Could not note the open tabs", note().thenRun(() -> {
                if (!before.equals(services.settings.tabs())) {
                    changed.run();
                }
            }));
        });
        services.workspace.documents().subscribe(() -> {
            benches.keySet().retainAll(services.workspace.documents());
            soon.playFromStart();
        });
        services.workspace.active().subscribe((before, now) -> soon.playFromStart());
    }

    /** Puts the tabs that are open now into the settings. */
    CompletableFuture<?> note() {
        soon.stop();
        if (restoring) {
            return CompletableFuture.completedFuture(false);
        }
        List<CompletableFuture<RememberedTab>> all = services.workspace.documents().stream()
                .flatMap(document -> describe(document).stream())
                .toList();
        return UiFutures.onUi(CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new)))
                .thenRun(() -> {
                    services.settings.tabs().clear();
                    all.forEach(tab -> services.settings.tabs().add(tab.join()));
                });
    }

    /** Call it once the window has discarded its tabs, which is not to be noted. */
    void close() {
        soon.stop();
    }

    /** Opens the noted tabs. A file that is gone, or a game that has ended, is left out. */
    CompletableFuture<?> restore() {
        List<RememberedTab> noted = List.copyOf(services.settings.tabs());
        List<EditorDocument> active = new ArrayList<>();
        restoring = true;
        CompletableFuture<?> all = CompletableFuture.completedFuture(true);
        for (RememberedTab tab : noted) {
            all = all.thenCompose(previous -> open(tab)
                    .thenCompose(opened -> {
                        opened.filter(it -> tab.active()).ifPresent(active::add);
                        return opened.map(it -> arrange(it, tab))
                                .orElseGet(() -> CompletableFuture.completedFuture(false));
                    })
                    // Opening reports its own failure, and the other tabs are still wanted.
                    .exceptionally(reported -> false));
        }
        return all.thenRun(() -> {
            restoring = false;
            active.stream().filter(services.workspace.documents()::contains).forEach(services.workspace::show);
        });
    }

    private Optional<CompletableFuture<RememberedTab>> describe(EditorDocument document) {
        long pid = document instanceof LiveDocument live && !live.isGone()
                ? live.address().pid()
                : 0;
        boolean active = services.workspace.active().get().equals(Optional.of(document));
        Workbench bench = Objects.requireNonNull(benches.get(document));
        String layout = bench.preset().get().key();
        List<String> panels = bench.docks().frontTitles();
        return sourceOf(document, pid)
                .map(source -> selectionOf(document)
                        .thenApply(selection -> new RememberedTab(source, pid, active, layout, panels, selection)));
    }

    private static Optional<String> sourceOf(EditorDocument document, long pid) {
        if (document instanceof FileDocument file) {
            return Optional.ofNullable(file.path()).map(Path::toString);
        }
        if (document instanceof RecordingDocument recording) {
            return Optional.of(recording.path().toString());
        }
        return pid == 0
                ? Optional.empty()
                : Optional.of(((LiveDocument) document).address().world());
    }

    private static CompletableFuture<List<String>> selectionOf(EditorDocument document) {
        List<String> handles = document.session().selection().get().stream()
                .limit(MAX_SELECTED)
                .toList();
        if (handles.isEmpty() || keepsHandles(document)) {
            return CompletableFuture.completedFuture(handles);
        }
        return document.session()
                .call(new ViewportIds(
                        List.of(), handles.stream().map(HandleBits::parse).toList()))
                .thenApply(ids ->
                        handles.stream().map(ids::get).filter(Objects::nonNull).toList())
                // A selection is not worth holding up a quit.
                .completeOnTimeout(List.of(), TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .exceptionally(closed -> List.of());
    }

    /** A scene's entities get other handles when it is read again. */
    private static boolean keepsHandles(EditorDocument document) {
        return !(document instanceof FileDocument file)
                || (file.stored() != null && file.stored().format().equals("pack"));
    }

    private CompletableFuture<Optional<EditorDocument>> open(RememberedTab tab) {
        CompletableFuture<Optional<CompletableFuture<?>>> opening = tab.pid() == 0
                ? UserFeedback.quietly(
                                progress -> Optional.of(Path.of(tab.source())).filter(Files::isRegularFile))
                        .thenApply(file -> file.map(services.opener::open))
                : UserFeedback.quietly(progress -> RunningWorlds.list().stream()
                                .filter(it ->
                                        it.pid() == tab.pid() && it.world().equals(tab.source()))
                                .findFirst())
                        .thenApply(world -> world.map(it -> services.worlds.attach(it.url())));
        return opening.thenCompose(started -> started.map(
                        it -> it.thenApply(opened -> services.workspace.active().get()))
                .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty())));
    }

    private CompletableFuture<Boolean> arrange(EditorDocument document, RememberedTab tab) {
        Workbench bench = Objects.requireNonNull(benches.get(document));
        Stream.of(LayoutPreset.values())
                .filter(it -> it.key().equals(tab.layout()))
                .forEach(bench.preset()::set);
        bench.docks().selectTitles(tab.panels());
        if (tab.selection().isEmpty()) {
            return CompletableFuture.completedFuture(true);
        }
        ClientSession session = document.session();
        CompletableFuture<List<String>> handles = keepsHandles(document)
                ? session.call(new WorldGetAll(tab.selection()))
                        .thenApply(alive ->
                                alive.stream().map(EntityDetail::entity).toList())
                : session.call(new ViewportIds(tab.selection(), List.of()))
                        .thenApply(ids -> ids.entrySet().stream()
                                .sorted(Comparator.comparingInt(
                                        it -> tab.selection().indexOf(it.getValue())))
                                .map(Map.Entry::getKey)
                                .toList());
        return handles.thenApply(found -> {
            if (!found.isEmpty()) {
                session.selection().jumpTo(found.get(found.size() - 1));
                session.selection().set(found);
            }
            return true;
        });
    }
}
