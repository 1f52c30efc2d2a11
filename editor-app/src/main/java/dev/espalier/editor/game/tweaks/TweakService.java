package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.WorldTweak;
import dev.espalier.ecs.internal.inspect.tweak.TweakSet;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import javafx.collections.ListChangeListener;
import org.jspecify.annotations.Nullable;

/** Keeps each game's sets of tweaks, and gives them to that game whenever a tab connects to it. UI thread. */
public final class TweakService {
    private final Workspace workspace;
    private final UserFeedback feedback;
    private final Path home;
    private final SerialTaskQueue disk = new SerialTaskQueue();
    private final Map<EditorDocument, TweakLog> logs = new HashMap<>();

    public TweakService(Workspace workspace, UserFeedback feedback, Path home) {
        this.workspace = workspace;
        this.feedback = feedback;
        this.home = home;
        workspace.documents().addListener((ListChangeListener<EditorDocument>) change -> {
            while (change.next()) {
                change.getRemoved().forEach(logs::remove);
                for (EditorDocument added : change.getAddedSubList()) {
                    if (added instanceof LiveDocument live) {
                        follow(live);
                    }
                }
            }
        });
    }

    private void follow(LiveDocument live) {
        logs.put(live, new TweakLog(live.session()));
        AtomicReference<@Nullable Object> served = new AtomicReference<>();
        live.session().info().subscribe(info -> {
            if (!info.engine().isEmpty() && !info.readOnly() && !live.isGone()) {
                Object game = live.session().game();
                if (!game.equals(served.getAndSet(game))) {
                    live.session().reportFailure("Could not apply your tweaks", applyAll(live));
                }
            }
        });
    }

    private CompletableFuture<?> applyAll(LiveDocument live) {
        return sets(live).thenCompose(sets -> {
            List<TweakSet> enabled = sets.stream().filter(TweakSet::enabled).toList();
            return CompletableFuture.allOf(
                            enabled.stream().map(set -> send(live, set)).toArray(CompletableFuture[]::new))
                    .thenRun(() -> {
                        if (!enabled.isEmpty()) {
                            feedback.announce("The game has your tweaks: "
                                    + String.join(
                                            ", ",
                                            enabled.stream().map(TweakSet::name).toList())
                                    + ". World > Tweaks switches them off.");
                        }
                    });
        });
    }

    private static CompletableFuture<?> send(LiveDocument live, TweakSet set) {
        return live.session().call(new WorldTweak(set.name(), set.enabled() ? set.tweaks() : List.of()));
    }

    /** A game that is known only by its address goes by the name of its world. */
    private static String programOf(LiveDocument live) {
        return live.address().program().isEmpty()
                ? "world " + live.address().world()
                : live.address().program();
    }

    TweakFiles filesOf(LiveDocument live) {
        return TweakFiles.of(home, programOf(live));
    }

    /** The game's sets. One that cannot be read is reported. */
    public CompletableFuture<List<TweakSet>> sets(LiveDocument live) {
        TweakFiles files = filesOf(live);
        List<IOException> problems = new ArrayList<>();
        return UiFutures.onUi(disk.submitBlocking(() -> files.all(problems::add)))
                .thenApply(sets -> {
                    problems.forEach(problem -> feedback.report("Could not read a set of tweaks", problem));
                    return sets;
                });
    }

    /** The tab's edits that are in no set yet. */
    public CompletableFuture<PendingTweaks> pending(LiveDocument live) {
        return Objects.requireNonNull(logs.get(live)).all();
    }

    /** Adds tweaks to a set, in place of those that they cover, and switches it on. */
    public CompletableFuture<?> keep(LiveDocument live, String name, List<Tweak> tweaks) {
        TweakFiles files = filesOf(live);
        TweakLog log = Objects.requireNonNull(logs.get(live));
        return UiFutures.onUi(disk.submitBlocking(() -> {
                    TweakSet old = files.find(name);
                    List<Tweak> all = new ArrayList<>(old == null ? List.of() : old.tweaks());
                    for (Tweak tweak : tweaks) {
                        all.removeIf(earlier -> TweakRow.covers(tweak, earlier));
                        all.add(tweak);
                    }
                    TweakSet set = new TweakSet(name, true, all);
                    files.write(set);
                    return set;
                }))
                .thenCompose(set -> {
                    log.kept(tweaks);
                    feedback.announce("Kept " + DisplayText.count(tweaks.size(), "tweak", "tweaks") + " in " + name);
                    return sendToAll(live, set);
                });
    }

    /** Replaces a set, or deletes it if it is empty. */
    CompletableFuture<?> put(LiveDocument live, TweakSet set) {
        TweakFiles files = filesOf(live);
        return UiFutures.onUi(disk.submitBlocking(() -> {
                    files.write(set);
                    return true;
                }))
                .thenCompose(written -> sendToAll(live, set));
    }

    private CompletableFuture<?> sendToAll(LiveDocument live, TweakSet set) {
        return CompletableFuture.allOf(workspace
                .documents(LiveDocument.class)
                .filter(tab -> programOf(tab).equals(programOf(live))
                        && !tab.isGone()
                        && !tab.session().info().getValue().readOnly())
                .map(tab -> send(tab, set))
                .toArray(CompletableFuture[]::new));
    }
}
