package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RestoreResult;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindRestore;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStop;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.rewind.FlightRecorder;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.inspector.internal.client.WorldClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The Timeline's view-model: what is recorded, which tick is shown, and the user's actions. For the UI thread. */
final class TimelineModel {
    final ClientSession session;

    /** For a game that has gone, this is the file that its recording left behind. */
    RecordingSource recordingSource;

    /** The exception with which a file's recording ends. */
    final ObjectProperty<Optional<CrashReport>> crash = new SimpleObjectProperty<>(Optional.empty());

    final ObjectProperty<RecordingStatus> state = new SimpleObjectProperty<>(RecordingStatus.NONE);

    /** The tick that is shown or loading; empty for the present. */
    final ObjectProperty<OptionalLong> position = new SimpleObjectProperty<>(OptionalLong.empty());

    /** The picture of the tick that the panels show, or the nearest to it. */
    final ObjectProperty<Optional<RecordedPicture>> picture = new SimpleObjectProperty<>(Optional.empty());

    /** The outcome of the last restore. */
    final ObjectProperty<Optional<RestoreResult>> restored = new SimpleObjectProperty<>(Optional.empty());

    final BooleanBinding canRecord;
    final BooleanBinding hasTicks;
    final BooleanBinding inPast;
    final BooleanBinding canRestore;

    private final RecordingSource own;
    private final RecordedTickViewer projector;
    private @Nullable String leftFile;
    private final LatestSubscription watch = new LatestSubscription();
    private @Nullable Integer megabytes;
    private boolean shown;

    TimelineModel(ClientSession session, RecordingSource recordingSource) {
        this.session = session;
        this.recordingSource = recordingSource;
        own = recordingSource;
        projector = new RecordedTickViewer(session, () -> this.recordingSource, picture::set);
        canRecord = can("record");
        hasTicks = Bindings.createBooleanBinding(() -> !state.get().isEmpty(), state);
        inPast = Bindings.createBooleanBinding(
                () -> isLive() && position.get().isPresent() && session.link().getValue() != ConnectionState.GONE,
                position,
                session.link());
        canRestore = inPast.and(can("restore"));
        session.past().addListener((past, before, now) -> {
            if (now.isEmpty()) {
                showPresent();
            }
        });
        session.link().addListener((link, before, now) -> {
            if (now == ConnectionState.GONE) {
                takeOverFile();
            } else if (before == ConnectionState.GONE) {
                returnToGame();
            }
        });
        if (isLive()) {
            askOnce();
        } else {
            showEnd(all -> seek(all.last()));
        }
    }

    /** The flight recorder, or another tool, may be recording already. */
    private void askOnce() {
        var unused = own.state().thenAccept(now -> {
            if (!now.isEmpty() || now.recording()) {
                arrived(now);
            }
        });
    }

    private void showEnd(Consumer<RecordingStatus> andThen) {
        FileRecordingSource file = (FileRecordingSource) recordingSource;
        then(file.state(), "read the recording", all -> {
            state.set(all);
            andThen.accept(all);
        });
        then(UserFeedback.quietly(progress -> file.all().crash()), "read the recording", found -> {
            if (file.equals(recordingSource)) {
                crash.set(found);
            }
        });
    }

    /** The shown tick stays, as the present cannot be read any more. A game on another machine leaves no file here. */
    private void takeOverFile() {
        RecordingStatus last = state.get();
        state.set(RecordingStatus.NONE);
        String file = last.file();
        if (file == null) {
            return;
        }
        CompletableFuture<Optional<Recording>> reading = UserFeedback.quietly(progress -> readLeft(Path.of(file)));
        then(
                reading,
                "read the recording that the game left",
                found -> found.ifPresent(recording -> {
                    leftFile = String.valueOf(Path.of(file).getParent());
                    if (session.link().getValue() == ConnectionState.GONE) {
                        recordingSource = new FileRecordingSource(recording, last.omitted());
                        showEnd(all ->
                                session.announce("The recording has outlived the game, and is in the Timeline."));
                    } else {
                        returnToGame();
                    }
                }));
    }

    /** A game that only stops being served deletes the file. */
    private static Optional<Recording> readLeft(Path file) {
        try {
            return FlightRecorder.leftOf(file).map(path -> RecordingFile.read(path, path.toString()));
        } catch (EcsException e) {
            if (Files.exists(file)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void returnToGame() {
        recordingSource = own;
        crash.set(Optional.empty());
        state.set(RecordingStatus.NONE);
        showPresent();
        if (leftFile != null) {
            session.announce("The recording of the last run is kept in " + leftFile);
        }
        leftFile = null;
        askOnce();
    }

    private BooleanBinding can(String capability) {
        return Bindings.createBooleanBinding(
                () -> session.link().getValue() == ConnectionState.UP
                        && session.info().getValue().capabilities().contains(capability),
                session.link(),
                session.info());
    }

    boolean isLive() {
        return own instanceof GameRecordingSource;
    }

    void setShown(boolean now) {
        shown = now;
        followIfNeeded();
    }

    /** A game that records nothing is not asked about it, unless the panel is shown. */
    private void followIfNeeded() {
        boolean needed = isLive() && (shown || state.get().recording() || hasTicks.get());
        // The tab's banner says why a world does not answer.
        watch.keep(needed, () -> session.watch(new RewindState(), this::arrived, error -> {}));
    }

    private void arrived(RecordingStatus now) {
        RecordingStatus before = state.get();
        state.set(now);
        if (now.problem() != null && !now.problem().equals(before.problem())) {
            session.report("Recording stopped", new IllegalStateException(now.problem()));
        }
        // The shown tick then belongs to a future that was discarded, or to a recording that is gone.
        if (isLive() && !before.isEmpty() && (now.isEmpty() || now.revision() != before.revision())) {
            showPresent();
        }
        followIfNeeded();
    }

    void toggleRecording() {
        if (state.get().recording()) {
            send(new RewindStop(false), "stop recording");
        } else {
            send(new RewindStart(megabytes, RpcCall.OWN_STREAM), "record");
        }
    }

    /** Takes effect at once while recording, and otherwise when recording starts. */
    void limitTo(int newMegabytes) {
        if (state.get().recording()) {
            then(session.call(new RewindStart(newMegabytes, RpcCall.OWN_STREAM)), "change the limit", now -> {
                megabytes = newMegabytes;
                arrived(now);
            });
        } else {
            megabytes = newMegabytes;
            session.announce("Recording will take at most " + newMegabytes + " MB.");
        }
    }

    void discard() {
        send(new RewindStop(true), "discard the recording");
    }

    private void send(RpcCall<RecordingStatus> request, String verb) {
        then(session.call(request), verb, this::arrived);
    }

    /** Shows a tick, or else the last recorded before it. A game is paused, so that its buffer keeps that tick. */
    void seek(long tick) {
        seek(tick, false);
    }

    /** From the present, a step back shows the tick before the game's own. */
    void step(int by) {
        seek(position.get().orElse(presentTick()) + by, by > 0);
    }

    /** After a restore, that is not the last one recorded. */
    long presentTick() {
        return recordingSource instanceof GameRecordingSource
                ? session.info().getValue().tick()
                : state.get().last();
    }

    private void seek(long tick, boolean forwards) {
        RecordingStatus all = state.get();
        if (all.isEmpty()) {
            return;
        }
        if (position.get().isEmpty() && canRecord.get()) {
            then(session.call(new WorldPause()), "pause", paused -> {});
        }
        long within = Math.max(all.first(), Math.min(all.last(), tick));
        position.set(OptionalLong.of(within));
        projector.seek(
                within,
                forwards,
                all.revision(),
                () -> position.set(session.past().getValue()));
    }

    /** Shows the first recorded tick that holds what was done during this one, and runs {@code andThen} if there is one. */
    void showOutcomeOf(long tick, Runnable andThen) {
        then(recordingSource.state(), "read the recording", now -> {
            arrived(now);
            if (now.isEmpty() || tick + 1 < now.first() || tick > now.last()) {
                session.announce("That tick was not recorded. Press Record, and resume until it happens again.");
            } else {
                seek(tick + 1, true);
                andThen.run();
            }
        });
    }

    void showPresent() {
        position.set(OptionalLong.empty());
        projector.switchOff();
    }

    void restore() {
        session.past()
                .getValue()
                .ifPresent(tick -> then(session.call(new RewindRestore(tick)), "restore", result -> {
                    session.enterEpoch(result.epoch());
                    showPresent();
                    int total = Objects.requireNonNullElse(result.total(), 0);
                    session.announce(
                            String.format(Locale.ROOT, "The game is back at tick %,d", tick)
                                    + (result.exact()
                                            ? ". Resume to run on."
                                            : total > 0
                                                    ? ", except for " + DisplayText.count(total, "thing", "things")
                                                            + " that the Timeline lists."
                                                    : ", but differs from the recording: a hook changed it, or it holds opaque objects."));
                    restored.set(Optional.of(result));
                }));
    }

    /** The session shows the progress, and reports a failure. */
    CompletableFuture<?> save(Path file) {
        WorldClient game = session.game();
        Recording left = recordingSource instanceof FileRecordingSource source ? source.all() : null;
        CompletableFuture<RecordingStatus> latest = recordingSource.state();
        then(latest, "save the recording", this::arrived);
        return latest.thenCompose(now -> session.inBackground("Saving " + file.getFileName(), progress -> {
                    Recording all = left != null ? left : GameRecordingSource.download(game, now, progress);
                    ArchiveFiles.write(file, RecordingFile.write(all.withoutFolders()));
                    return all.size();
                }))
                .thenAccept(ticks -> session.announce(
                        String.format(Locale.ROOT, "Saved %,d ticks to %s.", ticks, file.getFileName())));
    }

    private <T> void then(CompletableFuture<T> work, String verb, Consumer<T> next) {
        session.reportFailure("Could not " + verb, work.thenAccept(next));
    }

    void close() {
        state.set(RecordingStatus.NONE);
        setShown(false);
        showPresent();
    }
}
